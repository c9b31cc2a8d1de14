package app.tidemark.model;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.storage.TableRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The commits of a table's log, with consecutive versions, oldest first. Never empty. It has every commit that the log still
 * holds, unless it {@link #isPartial() is partial}.
 */
public final class Timeline {
    private final TableRef location;
    private final List<Commit> commits;

    private final Commit lastDefined;
    private final Optional<TidemarkException> damage;
    private final boolean partial;

    /**
     * @param damage why the newest commits have no definition, if they have none. At least one earlier commit must have
     *     a definition.
     */
    public Timeline(TableRef location, List<Commit> commits, Optional<TidemarkException> damage, boolean partial) {
        this.partial = partial;
        this.location = location;
        this.commits = List.copyOf(commits);
        this.damage = damage;
        int last = commits.size() - 1;
        while (commits.get(last).definition() == null) {
            last--;
        }
        lastDefined = commits.get(last);
    }

    /** Whether the log has older commits that were not read. Nothing may then be concluded about those versions. */
    public boolean isPartial() {
        return partial;
    }

    /** Why the end of the log can't be read. The versions up to {@link #lastDefined} still can. */
    public Optional<TidemarkException> damage() {
        return damage;
    }

    /** The latest commit, unless the end of the log is damaged. */
    public Commit lastDefined() {
        return lastDefined;
    }

    /** Throws if the end of the log is damaged. Call it before work that needs the current table, such as a write. */
    public Timeline requireIntact() {
        if (damage.isPresent()) {
            throw damage.get();
        }
        return this;
    }

    public TableRef location() {
        return location;
    }

    public List<Commit> commits() {
        return commits;
    }

    /** The commits of a range, without any from before the log's start. */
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

    /** The table as it is now, as far as the log says. */
    public TableDefinition table() {
        return lastDefined.table();
    }

    /** The table at a version, or an error if the log no longer says. */
    public TableDefinition definitionAt(long version) {
        if (!versions().contains(version) || at(version).definition() == null) {
            throw ErrorCode.DATA_NOT_IN_LOG.exception(version);
        }
        return at(version).table();
    }

    /** The definition under which a commit's files were written. One that replaces the schema removes files of the old schema. */
    public TableDefinition definitionOfFiles(Commit commit, boolean removed) {
        return (removed && !commit.isSchemaReadCompatible() ? at(commit.version() - 1) : commit).table();
    }

    /**
     * Where a range begins by default. A commit without rows has no files, so it stays readable after a VACUUM. Such
     * commits are skipped if they come before vacuumed versions.
     */
    public Commit earliest() {
        Commit start = null;
        for (Commit commit : commits) {
            if (commit.coverage() == FeedCoverage.VACUUMED) {
                start = null;
            } else if (commit.isRecorded()) {
                start = start == null ? commit : start;
                if (commit.fileSummary().files() > 0) {
                    break;
                }
            }
        }
        return start != null
                ? start
                : commits.stream().filter(Commit::isRecorded).findFirst().orElse(first());
    }

    public FeedCoverage coverageAt(long version) {
        return version < first().version() ? FeedCoverage.UNLOGGED : at(version).coverage();
    }

    /** The versions of a range that the feed can't give, oldest first. */
    public List<Gap> gaps(VersionRange range, boolean reconstructing) {
        List<Gap> gaps = new ArrayList<>();
        if (range.from() < first().version()) {
            if (partial) {
                throw new IllegalStateException(
                        "The commits before version " + first().version() + " have not been read");
            }
            long to = Math.min(range.to(), first().version() - 1);
            gaps.add(new Gap(new VersionRange(range.from(), to), FeedCoverage.UNLOGGED));
        }
        for (Commit commit : commits(range)) {
            if (!commit.isReadable(reconstructing)) {
                boolean filesGone = reconstructing && commit.coverage() == FeedCoverage.OFF;
                Gap.extend(gaps, commit.version(), filesGone ? FeedCoverage.VACUUMED : commit.coverage());
            }
        }
        return gaps;
    }

    public Schema allColumns() {
        return columns(versions());
    }

    /** Every column that the rows of a range can have. */
    public Schema columns(VersionRange range) {
        List<Schema> schemas = new ArrayList<>();
        for (Commit commit : commits(range)) {
            Schema previous = schemas.isEmpty() ? null : schemas.get(schemas.size() - 1);
            if (commit.definition() != null && !commit.table().schema().equals(previous)) {
                boolean hasFiles = commit.fileSummary().files() > 0;
                if (previous == null && hasFiles && !commit.isSchemaReadCompatible()) {
                    schemas.add(definitionOfFiles(commit, true).schema());
                }
                schemas.add(commit.table().schema());
            }
        }
        return schemas.isEmpty() ? table().schema() : Schema.union(schemas);
    }

    /** Whether this is {@code earlier} with at most some commits added, and not another table in its place. */
    public boolean isContinuationOf(Timeline earlier) {
        Commit last = earlier.latest();
        return table().id().equals(earlier.table().id())
                && versions().contains(last.version())
                && at(last.version()).operation().equals(last.operation())
                && at(last.version()).fileSummary().bytes()
                        == last.fileSummary().bytes()
                // A column's id can change when the log is cleaned past a removal of column mapping.
                && Objects.equals(at(last.version()).definition(), last.definition());
    }
}
