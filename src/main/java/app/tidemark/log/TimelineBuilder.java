package app.tidemark.log;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.Commit.FileSummary;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.SchemaChange;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.storage.TableRef;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link Timeline} by applying a log's commits in order. After a missing or damaged commit the table's state
 * is unknown until the next checkpoint, and the versions in between can't be read.
 */
final class TimelineBuilder {
    /** A commit file's time lags the writer's clock a little. Any more, and the file has been copied or touched. */
    private static final Duration MAX_FILE_TIME_LAG = Duration.ofMinutes(1);

    /** Delta makes the time of a commit's file later than those of this many commits before it. */
    private static final int MONOTONIC_WINDOW = 100;

    private final TableRef table;
    private final CommitSource source;
    private final DataFileResolver dataFiles;
    private final List<Commit> commits = new ArrayList<>();
    private final List<List<String>> neededFiles = new ArrayList<>();
    private final Deque<Long> recentFileTimes = new ArrayDeque<>();
    private final ColumnIdAssigner columnIds = new ColumnIdAssigner();
    private @Nullable TableDefinition state;
    private @Nullable TidemarkException damage;
    private boolean partial;
    private boolean needsOlderCommits;

    TimelineBuilder(TableRef table, CommitSource source) {
        this.table = table;
        this.source = source;
        this.dataFiles = new DataFileResolver(table);
    }

    /** Takes the table's state from a checkpoint. One that can't be read is skipped, since a later one may work. */
    void resumeAt(long checkpoint) {
        try {
            state = columnIds.assign(source.definitionAt(checkpoint), checkpoint, false);
            damage = null;
        } catch (TidemarkException e) {
            if (e.isFromObjectStore()) {
                throw e;
            }
            markDamaged(e);
        }
    }

    /** Starts in the middle of a log, after a version whose definition is on file. */
    void skipThrough(long version, NavigableSet<Long> logged) {
        partial = true;
        logged.subSet(version - MONOTONIC_WINDOW, false, version, true)
                .forEach(skipped -> recentFileTimes.add(source.modified(skipped)));
        resumeAt(version);
    }

    /** Whether the commits that were skipped could change how any of the applied ones is read. */
    boolean needsOlderCommits() {
        return partial && needsOlderCommits;
    }

    /** Whether the table's definition is known after the last commit that was applied. */
    boolean isDefined() {
        return state != null;
    }

    /** The last version that was applied. */
    long version() {
        return commits.get(commits.size() - 1).version();
    }

    /** What can be known of a commit without the ones before it, so that several can be read at once. */
    record ParsedCommit(
            long version,
            @Nullable CommitActions file,
            List<String> needed,
            boolean present,
            long modified,
            String predicate,
            ChangeCounts estimate,
            boolean hasMetrics,
            @Nullable TidemarkException damage) {
        static ParsedCommit damaged(long version, TidemarkException damage) {
            return new ParsedCommit(version, null, List.of(), true, 0, "", ChangeCounts.NONE, false, damage);
        }
    }

    ParsedCommit read(long version) {
        return read(version, () -> source.read(version));
    }

    private ParsedCommit read(long version, Supplier<CommitActions> actions) {
        CommitActions file;
        List<String> needed;
        try {
            file = actions.get();
            needed = DataFileResolver.withVectors(file.feedFiles());
        } catch (TidemarkException e) {
            if (e.isFromObjectStore()) {
                throw e;
            }
            return ParsedCommit.damaged(version, e);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            return ParsedCommit.damaged(version, invalid(version, e));
        }
        boolean present = dataFiles.arePresentIfLocal(needed);
        long modified = source.modified(version);
        Optional<ChangeCounts> metrics = file.info().rowsChanged();
        return new ParsedCommit(
                version,
                file,
                needed,
                present,
                modified,
                file.info().predicate(),
                metrics.orElseGet(file::estimate),
                metrics.isPresent(),
                null);
    }

    private TidemarkException invalid(long version, Exception cause) {
        return ErrorCode.LOG_INVALID.exception(version, source.fileOf(version)).causedBy(cause);
    }

    void apply(ParsedCommit read, boolean hasCheckpoint) {
        long version = read.version();
        TableDefinition before = state;
        CommitActions file = read.damage() == null ? read.file() : markDamaged(read.damage());
        try {
            // After a lost commit, metaData and protocol actions are not enough, since the list of files is unknown.
            state = file != null && (version == 0 || before != null)
                    ? MetadataParser.after(before, file.metadata(), file.protocol())
                    : null;
            if (state != null && file != null && file.metadata().isObject()) {
                state = columnIds.assign(state, version, file.info().operation().equals("RESTORE"));
            }
        } catch (JsonProcessingException | IllegalArgumentException e) {
            file = markDamaged(invalid(version, e));
        }
        if (state == null && hasCheckpoint) {
            resumeAt(version);
        }
        ParsedCommit used = file != null && file.hasChangeFiles() && state != null && !state.feedOn()
                ? read(version, file::dropChangeFiles)
                : read;
        // Older commits hold the schema that this one replaces or restores, and say in which zone a partition's time
        // is.
        needsOlderCommits |= file == null
                || state == null
                || !state.timestampPartitions().isEmpty()
                || (file.metadata().isObject()
                        && (commits.isEmpty() || file.info().operation().equals("RESTORE")));
        commits.add(file == null ? unlogged(version) : commit(used, file, before));
        neededFiles.add(used.needed());
    }

    private @Nullable CommitActions markDamaged(TidemarkException cause) {
        state = null;
        damage = damage == null ? cause : damage;
        return null;
    }

    private Commit commit(ParsedCommit read, CommitActions file, @Nullable TableDefinition before) {
        long version = read.version();
        CommitInfo info = file.info();
        Optional<Instant> inCommit = info.time("inCommitTimestamp");
        Instant fileTime = Instant.ofEpochMilli(read.modified());
        Predicate<Instant> farFromFileTime =
                at -> Duration.between(at, fileTime).abs().compareTo(MAX_FILE_TIME_LAG) > 0;
        Instant time = inCommit.or(() -> info.time("timestamp").filter(farFromFileTime))
                .orElse(fileTime);
        long bytes = file.feedFiles().stream().mapToLong(FileAction::bytes).sum();
        FeedCoverage coverage =
                state == null ? FeedCoverage.UNLOGGED : state.feedOn() ? FeedCoverage.RECORDED : FeedCoverage.OFF;
        Instant monotonicFileTime = monotonicFileTime(read.modified());
        boolean redefined = !commits.isEmpty() && file.metadata().isObject();
        return new Commit(
                        version,
                        afterPrevious(time),
                        inCommit.orElse(monotonicFileTime),
                        info.operation().intern(),
                        read.predicate(),
                        info.writer().intern(),
                        info.author().intern(),
                        coverage,
                        new FileSummary(file.feedFiles().size(), bytes, file.hasChangeFiles(), read.present()),
                        read.estimate(),
                        read.hasMetrics(),
                        state,
                        redefined && before != null && state != null ? SchemaChange.between(before, state) : List.of())
                .withFilesPresent(read.present());
    }

    private Commit unlogged(long version) {
        Instant time = afterPrevious(Instant.EPOCH);
        return new Commit(
                version,
                time,
                time,
                "",
                "",
                "",
                "",
                FeedCoverage.UNLOGGED,
                FileSummary.NONE,
                ChangeCounts.NONE,
                false,
                state,
                List.of());
    }

    /** The {@code _commit_timestamp} that Delta gives a commit without an in-commit timestamp, when asked for that version. */
    private Instant monotonicFileTime(long modified) {
        recentFileTimes.add(modified);
        if (recentFileTimes.size() > MONOTONIC_WINDOW + 1) {
            recentFileTimes.remove();
        }
        long time = Long.MIN_VALUE;
        for (long next : recentFileTimes) {
            time = Math.max(next, time + 1);
        }
        return Instant.ofEpochMilli(time);
    }

    /** Keeps the timeline's times rising with its versions where clocks disagreed. */
    private Instant afterPrevious(Instant time) {
        if (commits.isEmpty()) {
            return time;
        }
        Instant previous = commits.get(commits.size() - 1).time();
        return time.isAfter(previous) ? time : previous.plusMillis(1);
    }

    /** Checks again whether the files of some versions exist, and returns whether any result changed. */
    boolean recheck(VersionRange range, Cancellation cancellation) {
        boolean changed = false;
        long first = commits.get(0).version();
        int until = (int) Math.max(0, Math.min(commits.size(), range.to() - first + 1));
        int from = (int) Math.min(until, Math.max(0, range.from() - first));
        Predicate<List<String>> presenceTest = dataFiles.presenceTest(neededFiles.subList(from, until), cancellation);
        for (int i = from; i < until; i++) {
            boolean present = presenceTest.test(neededFiles.get(i));
            if (present != commits.get(i).fileSummary().present()) {
                commits.set(i, commits.get(i).withFilesPresent(present));
                changed = true;
            }
        }
        return changed;
    }

    Timeline timeline() {
        long missingVersion = Math.max(0, commits.get(0).version() - 1);
        ErrorCode code = commits.get(0).version() == 0 ? ErrorCode.LOG_INVALID : ErrorCode.LOG_MISSING_COMMIT;
        Optional<TidemarkException> endDamage = state != null
                ? Optional.empty()
                : Optional.of(damage != null ? damage : code.exception(missingVersion, source.fileOf(missingVersion)));
        if (endDamage.isPresent() && commits.stream().allMatch(commit -> commit.definition() == null)) {
            throw endDamage.get();
        }
        Timeline timeline = new Timeline(table, commits, endDamage, partial);
        TableFeatures.checkReadable(table, timeline.table().protocol());
        return timeline;
    }
}
