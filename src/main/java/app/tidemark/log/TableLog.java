package app.tidemark.log;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.log.FeedFileSizes.Kind;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDetails;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.SnapshotPair;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionResolver;
import app.tidemark.model.VersionSpec;
import app.tidemark.storage.TableRef;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads one table's log into a {@link Timeline}. After the first read, only new commits are read. */
public final class TableLog {

    /** How many of the newest commits are read first, where the older ones can wait. */
    private static final int RECENT_COMMITS = 20;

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
        return update(true, cancellation);
    }

    /** Like {@link #refresh()}, but the first call reads only the newest commits, and the result may be partial. */
    public synchronized Timeline refreshRecent(Cancellation cancellation) {
        return update(false, cancellation);
    }

    /** Reads the commits that {@link #refreshRecent} left out. Other calls need not wait meanwhile. */
    public Timeline readOlder(Cancellation cancellation) {
        Loaded all = toLoaded(new LogReplayer(table, source, cancellation).all());
        synchronized (this) {
            if (loaded == null || loaded.timeline().isPartial()) {
                loaded = all;
                comparedAt = Instant.MIN;
            }
            return refresh(cancellation);
        }
    }

    /**
     * Reads just the commits from one version or time to another, and keeps none of them. The result may be partial, and
     * between two versions it may end at the later one.
     */
    public Timeline read(VersionSpec from, VersionSpec to, Cancellation cancellation) {
        LogReplayer log = new LogReplayer(table, source, cancellation);
        long latest = log.latest();
        long first = from instanceof VersionSpec.Version version ? version.number() : latest;
        long last = to instanceof VersionSpec.Version version ? version.number() : latest;
        // An error for a version that does not exist names all those that do.
        if (from instanceof VersionSpec.Earliest || Math.max(first, last) > latest) {
            return log.all().timeline();
        }
        Predicate<Timeline> resolves =
                timeline -> VersionResolver.canResolve(timeline, from) && VersionResolver.canResolve(timeline, to);
        return log.atLeast(VersionRange.of(first).including(last), resolves).timeline();
    }

    /** The table at a version or a time, for which it reads as little of the log as it can. */
    public SnapshotPair.Snapshot snapshot(VersionSpec spec, Cancellation cancellation) {
        return SnapshotPair.Snapshot.of(read(spec, spec, cancellation), spec);
    }

    private Timeline update(boolean whole, Cancellation cancellation) {
        Loaded known = loaded != null && loaded.timeline().isPartial() && whole ? null : loaded;
        if (known == null || !isFresh(comparedAt, REMOTE_COMPARE_INTERVAL) || hasNextCommit(known)) {
            // A second partial timeline might start later than the first, which a caller may still be showing.
            boolean all = whole || known != null;
            known = known != null && canExtend(known) ? withNewCommits(known, cancellation) : null;
            if (known == null || known.builder().needsOlderCommits()) {
                loaded = null;
                known = readAnew(all, cancellation);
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

    /** For frequent calls. A remote table's timeline may be a few seconds old, and a partial one stays partial. */
    public synchronized Timeline poll(Cancellation cancellation) {
        return loaded != null && isFresh(polledAt, REMOTE_POLL_INTERVAL)
                ? loaded.timeline()
                : update(!isPartial(), cancellation);
    }

    private boolean isPartial() {
        return loaded != null && loaded.timeline().isPartial();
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
        return verify(range, true, cancellation);
    }

    private Timeline verify(VersionRange range, boolean whole, Cancellation cancellation) {
        Instant before = listedAt;
        comparedAt = Instant.MIN;
        update(whole, cancellation);
        Loaded known = requireNonNull(loaded);
        if (listedAt.equals(before) && known.builder().recheck(range, cancellation)) {
            known = toLoaded(known.builder());
            loaded = known;
        }
        return known.timeline();
    }

    /**
     * Like {@code verify}, for many small reads. A remote table's files are listed again only after an interval, and a partial
     * timeline stays partial if it has the range.
     */
    public synchronized Timeline verifyIfDue(VersionRange range, Cancellation cancellation) {
        comparedAt = Instant.MIN;
        Timeline timeline = update(!isPartial(), cancellation);
        boolean whole = !timeline.isPartial() || range.from() < timeline.first().version();
        if (!table.isRemote() || (whole && timeline.isPartial())) {
            return verify(range, whole, cancellation);
        }
        if (!isFresh(listedAt, REMOTE_LISTING_INTERVAL)) {
            timeline = verify(timeline.versions(), whole, cancellation);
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

    private Loaded readAnew(boolean whole, Cancellation cancellation) {
        LogReplayer log = new LogReplayer(table, source, cancellation);
        VersionRange recent = new VersionRange(Math.max(0, log.latest() - RECENT_COMMITS + 1), log.latest());
        Loaded read = toLoaded(whole ? log.all() : log.atLeast(recent, timeline -> true));
        listedAt = table.isRemote() ? Instant.now() : listedAt;
        return read;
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
