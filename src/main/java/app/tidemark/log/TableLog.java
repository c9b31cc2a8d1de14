package app.tidemark.log;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.log.FeedFileSizes.Kind;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDetails;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.storage.TableRef;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads one table's log into a {@link Timeline}. After the first read, only new commits are read. */
public final class TableLog {
    static final long MAX_COMMITS = 2_000_000;

    /** How many commits are read in parallel, and held in memory meanwhile. */
    private static final int PARALLEL_COMMITS = 64;

    /** The shortest interval at which {@link #poll} asks a remote log for its next commit. */
    private static final Duration REMOTE_POLL_INTERVAL = Duration.ofSeconds(2);
    /** How often an idle remote log is checked for having been cleaned up or replaced. */
    private static final Duration REMOTE_COMPARE_INTERVAL = Duration.ofSeconds(30);
    /** How long listings of a remote table's files are trusted. */
    private static final Duration REMOTE_LISTING_INTERVAL = Duration.ofMinutes(10);

    private final TableRef table;
    private final CommitSource source;
    private @Nullable Loaded loaded;
    private Instant polledAt = Instant.MIN;
    private Instant comparedAt = Instant.MIN;
    private Instant listedAt = Instant.MIN;

    private record Loaded(TimelineBuilder builder, Timeline timeline, String fingerprint) {}

    public TableLog(TableRef table) {
        this.table = table;
        this.source = CommitSource.of(table);
    }

    public TableRef location() {
        return table;
    }

    /** The table as it is now. While nothing changes, this is the same object, at the cost of a few file look-ups or one request. */
    public Timeline refresh() {
        return refresh(new Cancellation());
    }

    public synchronized Timeline refresh(Cancellation cancellation) {
        Loaded known = loaded;
        if (known == null || !isFresh(comparedAt, REMOTE_COMPARE_INTERVAL) || hasNextCommit(known)) {
            if (known != null && canExtend(known)) {
                known = withNewCommits(known, cancellation);
            } else {
                loaded = null;
                known = readAll(cancellation);
            }
            loaded = known;
            comparedAt = Instant.now();
        }
        polledAt = Instant.now();
        return known.timeline();
    }

    /** Whether reading only new commits is enough. After damage, a new listing must look for a checkpoint. */
    private boolean canExtend(Loaded known) {
        return known.fingerprint().equals(fingerprint(known.timeline(), true))
                && (known.timeline().damage().isEmpty() || !hasNextCommit(known));
    }

    private boolean hasNextCommit(Loaded known) {
        return source.has(known.timeline().latest().version() + 1);
    }

    /** Like {@link #refresh()}, for frequent calls. A remote table's timeline may be a few seconds old. */
    public synchronized Timeline poll(Cancellation cancellation) {
        return loaded != null && isFresh(polledAt, REMOTE_POLL_INTERVAL) ? loaded.timeline() : refresh(cancellation);
    }

    private boolean isFresh(Instant since, Duration time) {
        return table.isRemote() && since.plus(time).isAfter(Instant.now());
    }

    /** Whether the log has a commit, without reading it. */
    public boolean has(long version) {
        return source.has(version);
    }

    /** As {@link #refresh()}, and also looks for the files of a range again: a VACUUM may leave no commit. */
    public Timeline verify(VersionRange range) {
        return verify(range, new Cancellation());
    }

    public synchronized Timeline verify(VersionRange range, Cancellation cancellation) {
        Instant before = listedAt;
        comparedAt = Instant.MIN;
        refresh(cancellation);
        Loaded known = requireNonNull(loaded);
        if (listedAt.equals(before) && known.builder().recheck(range, cancellation)) {
            known = toLoaded(known.builder());
            loaded = known;
        }
        return known.timeline();
    }

    /** Like {@code verify}, for many small reads. A remote table's files are listed again only after an interval. */
    public synchronized Timeline verifyIfDue(VersionRange range, Cancellation cancellation) {
        if (!table.isRemote()) {
            return verify(range, cancellation);
        }
        comparedAt = Instant.MIN;
        Timeline timeline = refresh(cancellation);
        if (!isFresh(listedAt, REMOTE_LISTING_INTERVAL)) {
            timeline = verify(timeline.versions(), cancellation);
            listedAt = Instant.now();
        }
        return timeline;
    }

    public CommitDetails details(Commit commit) {
        return commit.operation().isEmpty() && commit.coverage() == FeedCoverage.UNLOGGED
                ? CommitDetails.NONE
                : source.read(commit.version()).info().details();
    }

    /** The files that a stream reads for a version. */
    public FeedFileSizes feedFiles(long version) {
        CommitActions commit = source.read(version);
        List<FileAction> files = commit.feedFiles();
        boolean vectors = files.stream().anyMatch(file -> file.vector().isPresent());
        Kind kind = commit.hasChangeFiles() ? Kind.CHANGE_FILES : vectors ? Kind.DELETION_VECTORS : Kind.DATA_FILES;
        boolean removes = files.stream().anyMatch(FileAction::removed);
        return new FeedFileSizes(files.stream().map(FileAction::bytes).toList(), kind, removes);
    }

    public CommitPaths filesOf(long version) {
        CommitActions commit = source.read(version);
        DataFileResolver files = new DataFileResolver(table);
        List<FileAction> all = commit.dataFiles();
        var added = files.pathsOf(all.stream().filter(not(FileAction::removed)).toList());
        var removed = files.pathsOf(all.stream().filter(FileAction::removed).toList());
        return new CommitPaths(source.fileOf(version), added, removed, files.pathsOf(commit.changeFiles()));
    }

    /** Whether a commit sets the schema, the properties or the protocol. Reads that one commit and no other. */
    public boolean redefinesTable(long version) {
        CommitActions commit = source.read(version);
        return commit.metadata().isObject() || commit.protocol().isObject();
    }

    /** The details that identify a commit's writer. */
    public CommitOrigin originOf(long version) {
        CommitActions commit = source.read(version);
        return new CommitOrigin(
                commit.info().time("timestamp").orElse(Instant.EPOCH).toEpochMilli(),
                commit.transactions(),
                commit.info().json().path("userMetadata").asText(""));
    }

    /** The last {@code txnVersion} that an application wrote, even if that commit has been cleaned from the log. */
    public Optional<Long> lastTransaction(String appId) {
        return source.lastTransaction(refresh().latest().version(), appId);
    }

    private Loaded readAll(Cancellation cancellation) {
        CommitSource.Versions listing = source.list(cancellation);
        if (listing.latest() - listing.first() >= MAX_COMMITS) {
            throw ErrorCode.LOG_TOO_MANY_VERSIONS.exception(table, MAX_COMMITS);
        }
        TimelineBuilder builder = new TimelineBuilder(table);
        if (listing.checkpoints().contains(listing.first() - 1)) {
            // The checkpoint's own commit has been cleaned up.
            builder.resumeAt(listing.first() - 1);
        }
        for (long from = listing.first(); from <= listing.latest(); from += PARALLEL_COMMITS) {
            cancellation.check();
            List<Long> versions = LongStream.range(from, Math.min(from + PARALLEL_COMMITS, listing.latest() + 1))
                    .boxed()
                    .toList();
            source.readEach(versions, builder::read, cancellation)
                    .forEach(read -> builder.apply(read, listing.checkpoints().contains(read.version())));
        }
        if (table.isRemote()) {
            builder.recheck(new VersionRange(listing.first(), listing.latest()), cancellation);
            listedAt = Instant.now();
        }
        return toLoaded(builder);
    }

    private Loaded withNewCommits(Loaded known, Cancellation cancellation) {
        long latest = known.timeline().latest().version();
        // After a storage failure the builder keeps the commits so far, and the next call continues from there.
        long version = known.builder().version();
        while (source.has(version + 1)) {
            cancellation.check();
            known.builder().apply(known.builder().read(++version), false);
        }
        if (version == latest) {
            return known;
        }
        Loaded now = toLoaded(known.builder());
        boolean vacuumed = now.timeline().commits(new VersionRange(latest + 1, version)).stream()
                .anyMatch(commit -> commit.operation().startsWith("VACUUM"));
        return vacuumed && now.builder().recheck(now.timeline().versions(), cancellation)
                ? toLoaded(now.builder())
                : now;
    }

    private Loaded toLoaded(TimelineBuilder builder) {
        Timeline timeline = builder.timeline();
        return new Loaded(builder, timeline, fingerprint(timeline, false));
    }

    /** Changes when the log is cleaned up or repaired, and when the table is deleted or replaced. */
    private String fingerprint(Timeline timeline, boolean refresh) {
        return source.fingerprint(timeline.first().version(), refresh) + " "
                + source.fingerprint(timeline.latest().version(), refresh) + " "
                + (timeline.damage().isPresent()
                        ? source.fingerprint(timeline.lastDefined().version() + 1, refresh)
                        : "");
    }
}
