package app.tidemark.stream.sink;

import app.tidemark.log.CommitOrigin;
import app.tidemark.log.TableLog;
import app.tidemark.model.Commit;
import app.tidemark.model.Timeline;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.checkpoint.TargetState;
import app.tidemark.text.UserInput;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/**
 * What has happened to a Delta target since the version that the checkpoint knows.
 *
 * @param newest the tail's last write in the log
 * @param effective its last write that the table still holds, which is an earlier one after a RESTORE
 * @param edit the newest commit by which someone else changed rows or columns
 * @param restore the newest RESTORE
 * @param reachedKnown whether the table is the known version plus later commits
 * @param rolledBack whether the log is an older copy, which lacks the known version
 */
record TargetHistory(
        Timeline timeline,
        Optional<Write> newest,
        Optional<Write> effective,
        Optional<Commit> edit,
        Optional<Commit> restore,
        boolean reachedKnown,
        boolean rolledBack) {
    /** A commit that carries the checkpoint's app id. */
    record Write(long version, long batch, String userMetadata) {}

    /** @param justAccepted edits up to this version, or -1, are ignored even if the target's log was rolled back */
    static TargetHistory of(TableLog log, TailState<?> state, long justAccepted) {
        Timeline timeline = log.refresh().requireIntact();
        TargetState known = state.target();
        boolean valid = timeline.versions().contains(known.version())
                && originOf(log, timeline, known.version()).writtenAt() == known.writtenAt();
        boolean rolledBack = !valid && known.version() >= timeline.first().version();
        long accepted = Math.max(justAccepted, rolledBack ? -1 : known.acceptedUpTo());
        Optional<Write> effective = Optional.empty();
        Optional<Commit> edit = Optional.empty();
        Optional<Commit> restore = Optional.empty();
        LongPredicate isNew = v -> v >= timeline.first().version() && !(valid && v == known.version());
        long version = timeline.latest().version();
        // Walks backwards, following each RESTORE to the version that it restored.
        while (isNew.test(version)
                && !(effective.isPresent() && (!valid || effective.get().version() < known.version()))) {
            Commit commit = timeline.at(version--);
            Optional<Write> own = writeAt(log, timeline, commit.version(), state.appId());
            if (own.isPresent()) {
                effective = effective.or(() -> own);
            } else {
                OptionalLong restored = restoredVersion(log, commit);
                if (restored.isPresent()) {
                    restore = restore.or(() -> Optional.of(commit));
                    version = restored.getAsLong();
                } else if (commit.version() > accepted
                        && (commit.fileSummary().files() > 0 || !commit.isSchemaReadCompatible())) {
                    edit = edit.or(() -> Optional.of(commit));
                }
            }
        }

        Optional<Write> newest = restore.isEmpty()
                ? effective
                : LongStream.iterate(timeline.latest().version(), isNew, v -> v - 1)
                        .mapToObj(v -> writeAt(log, timeline, v, state.appId()))
                        .flatMap(Optional::stream)
                        .findFirst();
        return new TargetHistory(
                timeline, newest, effective, edit, restore, valid && version == known.version(), rolledBack);
    }

    /** As if the tail's last write were still in the table. */
    TargetHistory ignoringRestores() {
        return new TargetHistory(timeline, newest, newest, edit, Optional.empty(), reachedKnown, rolledBack);
    }

    /** Whether a RESTORE removed some of what the tail wrote. */
    boolean isUndone() {
        return restore.isPresent() && (!reachedKnown || !newest.equals(effective));
    }

    private static Optional<Write> writeAt(TableLog log, Timeline timeline, long version, String appId) {
        CommitOrigin origin = originOf(log, timeline, version);
        return Optional.ofNullable(origin.transactions().get(appId))
                .map(number -> new Write(version, WriteDescriptor.batchOf(number), origin.userMetadata()));
    }

    /** A log can begin with a checkpoint whose commit is gone. */
    private static CommitOrigin originOf(TableLog log, Timeline timeline, long version) {
        return timeline.at(version).operation().isEmpty() && !log.has(version)
                ? new CommitOrigin(0, Map.of(), "")
                : log.originOf(version);
    }

    /** A RESTORE to a time names no version, and so counts as any other edit. */
    private static OptionalLong restoredVersion(TableLog log, Commit commit) {
        OptionalLong version = commit.operation().equals("RESTORE")
                ? UserInput.wholeNumber(log.details(commit).parameters().getOrDefault("version", ""))
                : OptionalLong.empty();
        return version.isPresent() && version.getAsLong() < commit.version() ? version : OptionalLong.empty();
    }
}
