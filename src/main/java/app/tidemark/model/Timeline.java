package app.tidemark.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Every commit that a table's log still holds, without holes and oldest first. Never empty. */
public final class Timeline {
    private final TableLocation location;
    private final List<Commit> commits;

    public Timeline(TableLocation location, List<Commit> commits) {
        this.location = location;
        this.commits = List.copyOf(commits);
    }

    public TableLocation location() {
        return location;
    }

    public List<Commit> commits() {
        return commits;
    }

    /** The commits of a range, less any from before the log's start. */
    public List<Commit> commits(VersionRange range) {
        int from = (int) Math.max(0, range.from() - first().version());
        int to = (int) Math.min(commits.size(), range.to() - first().version() + 1);
        return from < to ? commits.subList(from, to) : List.of();
    }

    public Commit first() {
        return commits.get(0);
    }

    public Commit latest() {
        return commits.get(commits.size() - 1);
    }

    public VersionRange versions() {
        return new VersionRange(first().version(), latest().version());
    }

    public Commit at(long version) {
        return commits.get(Math.toIntExact(version - first().version()));
    }

    /** The table as it is now. */
    public TableDefinition table() {
        return latest().table();
    }

    public Optional<Commit> firstRecorded() {
        return commits.stream().filter(Commit::isRecorded).findFirst();
    }

    public Coverage coverageAt(long version) {
        return version < first().version() ? Coverage.UNLOGGED : at(version).coverage();
    }

    /** The versions of a range that the feed can't give, oldest first. */
    public List<Gap> gaps(VersionRange range, boolean reconstructing) {
        List<Gap> gaps = new ArrayList<>();
        if (range.from() < first().version()) {
            long to = Math.min(range.to(), first().version() - 1);
            gaps.add(new Gap(new VersionRange(range.from(), to), Coverage.UNLOGGED));
        }
        for (Commit commit : commits(range)) {
            if (!commit.isRecorded() && !(reconstructing && commit.canBeReconstructed())) {
                boolean tooLate = reconstructing && commit.coverage() == Coverage.OFF;
                Gap.extend(gaps, commit.version(), tooLate ? Coverage.VACUUMED : commit.coverage());
            }
        }
        return gaps;
    }

    /** Every column that the rows of a range can have. */
    public Schema columns(VersionRange range) {
        List<Schema> schemas = new ArrayList<>();
        for (Commit commit : commits(range)) {
            if (commit.definition() != null
                    && (schemas.isEmpty()
                            || !schemas.get(schemas.size() - 1)
                                    .equals(commit.table().schema()))) {
                if (schemas.isEmpty()
                        && !commit.keepsOldFilesReadable()
                        && commit.footprint().files() > 0) {
                    schemas.add(at(commit.version() - 1).table().schema());
                }
                schemas.add(commit.table().schema());
            }
        }
        return schemas.isEmpty() ? table().schema() : Schema.union(schemas);
    }

    /** Whether this is {@code earlier} with at most some commits added, and not another table in its place. */
    public boolean continues(Timeline earlier) {
        Commit last = earlier.latest();
        return table().id().equals(earlier.table().id())
                && versions().contains(last.version())
                && at(last.version()).operation().equals(last.operation())
                && at(last.version()).footprint().bytes() == last.footprint().bytes();
    }
}
