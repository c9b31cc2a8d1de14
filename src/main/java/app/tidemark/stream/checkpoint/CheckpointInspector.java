package app.tidemark.stream.checkpoint;

import static java.util.stream.Collectors.joining;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.log.FeedFileLister;
import app.tidemark.log.TableLog;
import app.tidemark.model.Commit;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Gap;
import app.tidemark.model.SchemaChange;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.StoragePath;
import app.tidemark.stream.checkpoint.CheckpointReport.BatchEnd;
import app.tidemark.stream.checkpoint.CheckpointReport.Blocker;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Lag;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Compares a stream's checkpoint with its table's log, and finds what would stop the stream. Read-only. */
public record CheckpointInspector(Timeline timeline, Instant now) {
    public static CheckpointReport inspect(StoragePath given, TableLog log, Instant now) {
        StoragePath folder = checkpointFolder(given);
        Timeline timeline = log.verify(log.refresh().versions()).requireIntact();
        CheckpointInspector inspector = new CheckpointInspector(timeline, now);
        return TailCheckpoint.peek(folder, DeltaOffset.class)
                .map(inspector::ofTail)
                .orElseGet(() -> inspector.ofSpark(new SparkCheckpoint(folder)));
    }

    /** Also accepts the offsets or commits folder, or a file in either. */
    private static StoragePath checkpointFolder(StoragePath given) {
        if (!given.exists()) {
            throw ErrorCode.PATH_MISSING.exception(given);
        }
        // Links are not followed, since "offsets" may be a link that leads out of the checkpoint.
        StoragePath start = given.local()
                .<StoragePath>map(path -> new LocalPath(path.toAbsolutePath().normalize()))
                .orElse(given);
        return start.ancestors()
                .limit(3)
                .filter(folder -> folder.resolve("offsets").isDirectory()
                        || folder.resolve(TailCheckpoint.STATE_FILE).exists())
                .findFirst()
                .orElseThrow(() -> ErrorCode.CHECKPOINT_NONE.exception(given));
    }

    private CheckpointReport ofTail(TailState<DeltaOffset> state) {
        Optional<BatchEnd> committed = Optional.of(new BatchEnd(state.nextBatch() - 1, state.position()))
                .filter(end -> end.id() >= 0);
        Optional<BatchEnd> inFlight =
                Optional.ofNullable(state.pending()).map(pending -> new BatchEnd(pending.batch(), pending.to()));
        return diagnose(state.tableId(), committed, inFlight, Optional.of(state.position()), Optional.empty());
    }

    private CheckpointReport ofSpark(SparkCheckpoint checkpoint) {
        long planned =
                checkpoint.lastPlanned().orElseThrow(() -> ErrorCode.CHECKPOINT_UNUSED.exception(checkpoint.folder()));
        List<String> ids = checkpoint.ends(planned).stream()
                .map(SparkCheckpoint.TableOffset::tableId)
                .toList();
        if (ids.isEmpty()) {
            throw ErrorCode.CHECKPOINT_NOT_DELTA.exception(checkpoint.folder());
        }
        String id = ids.contains(timeline.table().id()) ? timeline.table().id() : ids.get(0);
        LongFunction<Optional<BatchEnd>> end = batch -> checkpoint.ends(batch).stream()
                .filter(source -> source.tableId().equals(id))
                .findFirst()
                .map(SparkCheckpoint.TableOffset::offset)
                .map(offset ->
                        new BatchEnd(batch, id.equals(timeline.table().id()) ? offset.normalize(timeline) : offset));
        long done = checkpoint.lastCommitted().orElse(-1);
        Optional<BatchEnd> committed = done < 0 ? Optional.empty() : end.apply(done);
        Optional<BatchEnd> inFlight = planned > done ? end.apply(planned) : Optional.empty();
        // The checkpoint doesn't hold the starting version, so before a first commit only that batch's end is known.
        Optional<DeltaOffset> position = committed
                .map(BatchEnd::end)
                .or(() -> inFlight.map(batch -> batch.end().snapshot()
                        ? DeltaOffset.snapshotOf(batch.end().version())
                        : DeltaOffset.before(Math.max(0, batch.end().lastVersionRead()))));
        // On a restart Spark replans its last batch, even a finished one, and Delta reads that batch's commits.
        Optional<DeltaOffset> replanned = inFlight.isPresent()
                ? Optional.empty()
                : done > 0 && checkpoint.isPlanned(done - 1)
                        ? end.apply(done - 1).map(BatchEnd::end)
                        : position.map(at -> DeltaOffset.before(Math.max(0, at.lastVersionRead())));
        return diagnose(id, committed, inFlight, position, replanned);
    }

    private CheckpointReport diagnose(
            String tableId,
            Optional<BatchEnd> committed,
            Optional<BatchEnd> inFlight,
            Optional<DeltaOffset> position,
            Optional<DeltaOffset> replanned) {
        long latest = timeline.latest().version();
        boolean same = tableId.equals(timeline.table().id())
                && position.map(at -> at.lastVersionRead() <= latest).orElse(true);
        List<Blocker> blockers = new ArrayList<>();
        if (!same) {
            blockers.add(blocker("replaced", "doctor.replaced", null, timeline.location()));
        } else if (position.isPresent()) {
            blockerAtRestart(position.get(), replanned).ifPresent(blockers::add);
            blockers.addAll(blockers(position.get().nextCommit()));
        }
        Optional<Lag> lag = position.filter(at -> same).map(at -> Lag.of(timeline, at, now));
        return new CheckpointReport(timeline.location(), tableId, committed, inFlight, position, lag, latest, blockers);
    }

    /** Returns a gap if the rest of an initial snapshot can no longer be read. */
    public static Optional<Gap> snapshotGap(Timeline timeline, DeltaOffset from) {
        VersionRange version = VersionRange.of(from.version());
        if (!timeline.versions().contains(from.version())
                || timeline.at(from.version()).definition() == null) {
            return Optional.of(new Gap(version, FeedCoverage.UNLOGGED));
        }
        return FeedFileLister.snapshotIsPresent(timeline.location(), from.version(), from.index())
                ? Optional.empty()
                : Optional.of(new Gap(version, FeedCoverage.VACUUMED));
    }

    /** What stops a stream before it gets to its next commit. */
    private Optional<Blocker> blockerAtRestart(DeltaOffset position, Optional<DeltaOffset> replanned) {
        if (position.snapshot()) {
            return snapshotGap(timeline, position).map(gap -> {
                FeedCoverage cause = gap.coverage();
                String kind = cause == FeedCoverage.VACUUMED ? "vacuumed" : "log_cleaned";
                return blocker(kind, "doctor.snapshotGone", gap.versions(), position.version(), cause.reason());
            });
        }
        // If the next commit is gone too, that is the blocker, and rows are lost.
        boolean nextIsLogged = position.version() > timeline.latest().version()
                || timeline.coverageAt(position.version()) != FeedCoverage.UNLOGGED;
        return replanned.filter(start -> nextIsLogged && start.version() <= position.lastVersionRead()).stream()
                .flatMap(start ->
                        timeline.gaps(new VersionRange(start.version(), position.lastVersionRead()), false).stream())
                .filter(gap -> gap.coverage() == FeedCoverage.UNLOGGED)
                .findFirst()
                .map(Gap::versions)
                .map(lost ->
                        blocker("log_cleaned", "doctor.lastBatchCleaned", lost, lost.inWords(), position.version()));
    }

    private List<Blocker> blockers(long next) {
        if (next > timeline.latest().version()) {
            return List.of();
        }
        VersionRange ahead = new VersionRange(next, timeline.latest().version());
        List<Blocker> blockers = new ArrayList<>();
        for (Gap gap : timeline.gaps(ahead, false)) {
            VersionRange versions = gap.versions();
            Object[] facts = {versions.inWords(), versions.to() + 1};
            blockers.add(
                    switch (gap.coverage()) {
                        case OFF -> blocker("feed_off", "doctor.feedOff", versions, facts);
                        case VACUUMED -> blocker("vacuumed", "doctor.vacuumed", versions, facts);
                        case UNLOGGED, RECORDED -> blocker("log_cleaned", "doctor.logCleaned", versions, facts);
                    });
        }
        for (Commit commit : timeline.commits(ahead)) {
            if (!commit.schemaChanges().isEmpty()) {
                String what = commit.schemaChanges().stream()
                        .map(SchemaChange::inWords)
                        .collect(joining(", "));
                String key = commit.isSchemaReadCompatible() ? "doctor.schemaAdded" : "doctor.schemaChanged";
                long version = commit.version();
                blockers.add(blocker("schema_change", key, VersionRange.of(version), version, what, version + 1));
            }
        }
        blockers.sort(Comparator.comparingLong(
                blocker -> blocker.versions().orElseThrow().from()));
        return blockers;
    }

    private static Blocker blocker(String kind, String key, @Nullable VersionRange versions, Object... facts) {
        return new Blocker(kind, Optional.ofNullable(versions), Text.of(key, facts), Text.of(key + ".next", facts));
    }
}
