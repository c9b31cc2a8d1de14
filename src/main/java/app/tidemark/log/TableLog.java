package app.tidemark.log;

import static java.util.Objects.requireNonNull;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDetails;
import app.tidemark.model.Coverage;
import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.storage.remote.Batches;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One table's log. It is read once, and after that only its new commits are. */
public final class TableLog {
    static final long MAX_COMMITS = 2_000_000;

    /** How many commits are read side by side, and held in memory meanwhile. */
    private static final int AT_ONCE = 64;

    /** How often a remote log is asked for its next commit, while nothing else needs to know. */
    private static final Duration REMOTE_POLL = Duration.ofSeconds(2);
    /** How often an idle remote log is checked for having been cleaned up or replaced. */
    private static final Duration REMOTE_COMPARE = Duration.ofSeconds(30);
    /** How long listings of a remote table's files are trusted. */
    private static final Duration REMOTE_LISTING = Duration.ofMinutes(10);

    private final TableLocation table;
    private final LogFolder folder;
    private @Nullable Loaded loaded;
    private Instant polled = Instant.MIN;
    private Instant compared = Instant.MIN;
    private Instant listed = Instant.MIN;

    private record Loaded(Replay replay, Timeline timeline, String fingerprint) {}

    public TableLog(TableLocation table) {
        this.table = table;
        this.folder = new LogFolder(table);
    }

    public TableLocation location() {
        return table;
    }

    /** The table as it is now. While nothing changes, this is the same object, at the cost of a few file look-ups or one request. */
    public Timeline refresh() {
        return refresh(new Cancellation());
    }

    public synchronized Timeline refresh(Cancellation cancellation) {
        Loaded known = loaded;
        boolean same = known != null
                && isFresh(compared, REMOTE_COMPARE)
                && !folder.has(known.timeline().latest().version() + 1);
        if (known == null || !same) {
            boolean intact = known != null && known.fingerprint().equals(fingerprint(known.timeline(), true));
            // After damage, only a checkpoint can make up for it, and only a listing finds one.
            boolean extend = known != null
                    && intact
                    && (known.timeline().damage().isEmpty()
                            || !folder.has(known.timeline().latest().version() + 1));
            if (!extend) {
                loaded = null;
            }
            known = known != null && extend ? withNewCommits(known, cancellation) : readAll(cancellation);
            loaded = known;
            compared = Instant.now();
        }
        polled = Instant.now();
        return known.timeline();
    }

    /** For those who ask again and again: a remote table may be as it was a moment ago. */
    public synchronized Timeline poll(Cancellation cancellation) {
        return loaded != null && isFresh(polled, REMOTE_POLL) ? loaded.timeline() : refresh(cancellation);
    }

    private boolean isFresh(Instant asked, Duration time) {
        return table.isRemote() && asked.plus(time).isAfter(Instant.now());
    }

    /** Whether the log has a commit, without reading it. */
    public boolean has(long version) {
        return folder.has(version);
    }

    /** As {@link #refresh()}, and also looks for the files of a range again: a VACUUM may leave no commit. */
    public Timeline verify(VersionRange range) {
        return verify(range, new Cancellation());
    }

    public synchronized Timeline verify(VersionRange range, Cancellation cancellation) {
        Instant before = listed;
        compared = Instant.MIN;
        refresh(cancellation);
        Loaded known = requireNonNull(loaded);
        if (listed.equals(before) && known.replay().recheck(range, cancellation)) {
            known = remember(known.replay());
            loaded = known;
        }
        return known.timeline();
    }

    /** The same for each of many small reads: a remote table's files are not listed again each time. */
    public synchronized Timeline verifyIfDue(VersionRange range, Cancellation cancellation) {
        if (!table.isRemote()) {
            return verify(range, cancellation);
        }
        compared = Instant.MIN;
        Timeline timeline = refresh(cancellation);
        if (!isFresh(listed, REMOTE_LISTING)) {
            timeline = verify(timeline.versions(), cancellation);
            listed = Instant.now();
        }
        return timeline;
    }

    public CommitDetails details(Commit commit) {
        return commit.operation().isEmpty() && commit.coverage() == Coverage.UNLOGGED
                ? CommitDetails.NONE
                : read(commit.version()).info().details();
    }

    /** The files that a stream reads for a version. */
    public FeedFiles feedFiles(long version) {
        CommitFile commit = read(version);
        List<Long> sizes = commit.feedFiles().stream().map(FileAction::bytes).toList();
        if (commit.hasChangeFiles()) {
            return new FeedFiles(sizes, FeedFiles.Kind.CHANGE_FILES, false);
        }
        boolean vectors =
                commit.feedFiles().stream().anyMatch(file -> file.vector().isPresent());
        return new FeedFiles(
                sizes,
                vectors ? FeedFiles.Kind.DELETION_VECTORS : FeedFiles.Kind.DATA_FILES,
                commit.feedFiles().stream().anyMatch(FileAction::removed));
    }

    public CommitFiles filesOf(long version) {
        CommitFile commit = read(version);
        DataFiles files = new DataFiles(table);
        return new CommitFiles(
                folder.commit(version),
                files.pathsOf(commit.dataFiles().stream()
                        .filter(file -> !file.removed())
                        .toList()),
                files.pathsOf(
                        commit.dataFiles().stream().filter(FileAction::removed).toList()),
                files.pathsOf(commit.changeFiles()));
    }

    /** Whether a commit sets the schema, the properties or the protocol. Reads that one commit and no other. */
    public boolean redefinesTable(long version) {
        CommitFile commit = read(version);
        return commit.metadata().isObject() || commit.protocol().isObject();
    }

    /** Who wrote a commit, as far as its writer said. */
    public CommitOrigin originOf(long version) {
        CommitFile commit = read(version);
        return new CommitOrigin(
                commit.info().time("timestamp").orElse(Instant.EPOCH).toEpochMilli(),
                commit.transactions(),
                commit.info().json().path("userMetadata").asText(""));
    }

    /** The last {@code txnVersion} that an application wrote, even if that commit has been cleaned from the log. */
    public Optional<Long> lastTransaction(String appId) {
        return KernelInternals.lastTransaction(table, refresh().latest().version(), appId);
    }

    private CommitFile read(long version) {
        return folder.read(version);
    }

    private Loaded readAll(Cancellation cancellation) {
        LogFolder.Listing listing = folder.list(cancellation);
        if (listing.latest() - listing.first() >= MAX_COMMITS) {
            throw Problem.of("problem.log.tooManyVersions", table, MAX_COMMITS);
        }
        Replay replay = new Replay(table);
        if (listing.checkpoints().contains(listing.first() - 1)) {
            replay.startAfter(listing.first() - 1);
        }
        for (long from = listing.first(); from <= listing.latest(); from += AT_ONCE) {
            cancellation.check();
            List<Long> versions = LongStream.range(from, Math.min(from + AT_ONCE, listing.latest() + 1))
                    .boxed()
                    .toList();
            (table.isRemote()
                            ? cancellation.await(() -> Batches.sideBySide(versions, replay::read))
                            : (listing.latest() - listing.first() < AT_ONCE
                                            ? versions.stream()
                                            : versions.parallelStream())
                                    .map(replay::read)
                                    .toList())
                    .forEach(read -> replay.play(read, listing.checkpoints().contains(read.version())));
        }
        if (table.isRemote()) {
            replay.recheck(new VersionRange(listing.first(), listing.latest()), cancellation);
            listed = Instant.now();
        }
        return remember(replay);
    }

    private Loaded withNewCommits(Loaded known, Cancellation cancellation) {
        long latest = known.timeline().latest().version();
        // A failure of storage leaves the replay where it was, and the next call goes on from there.
        long version = known.replay().version();
        while (folder.has(version + 1)) {
            cancellation.check();
            known.replay().play(known.replay().read(++version), false);
        }
        if (version == latest) {
            return known;
        }
        Loaded now = remember(known.replay());
        boolean vacuumed = now.timeline().commits(new VersionRange(latest + 1, version)).stream()
                .anyMatch(commit -> commit.operation().startsWith("VACUUM"));
        return vacuumed && now.replay().recheck(now.timeline().versions(), cancellation) ? remember(now.replay()) : now;
    }

    private Loaded remember(Replay replay) {
        Timeline timeline = replay.timeline();
        return new Loaded(replay, timeline, fingerprint(timeline, false));
    }

    /** Changes when the log is cleaned up or mended, and when the table is deleted or replaced. */
    private String fingerprint(Timeline timeline, boolean afresh) {
        return folder.fingerprint(timeline.first().version(), afresh) + " "
                + folder.fingerprint(timeline.latest().version(), afresh) + " "
                + (timeline.damage().isPresent()
                        ? folder.fingerprint(timeline.lastDefined().version() + 1, afresh)
                        : "")
                + (table.isRemote() || table.logFolder().toFile().exists());
    }
}
