package app.tidemark.ui.timeline;

import app.tidemark.log.FeedRowCounter;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.ui.task.LatestTaskRunner;
import app.tidemark.ui.task.TaskScheduler;
import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;

/** The counts that the bars show. Where the log has no good ones, those of the commits in view are worked out in the background. */
final class BarCounts {
    /** The most commits that one view of the timeline has counted, the newest first. */
    private static final int MAX_COMMITS = 200;

    private final LatestTaskRunner runner;
    private final Map<Long, ChangeCounts> counted = new HashMap<>();
    private final ReadOnlyIntegerWrapper revision = new ReadOnlyIntegerWrapper();
    private String tableId = "";

    BarCounts(TaskScheduler tasks) {
        runner = tasks.newRunner();
    }

    ChangeCounts of(Commit commit) {
        return counted.getOrDefault(commit.version(), commit.estimate());
    }

    /** Changes when more commits have been counted. */
    ReadOnlyIntegerProperty revision() {
        return revision.getReadOnlyProperty();
    }

    /** It waits for the whole log, so that it never delays the first rows. */
    void request(Timeline timeline, VersionRange window) {
        if (!timeline.table().id().equals(tableId)) {
            tableId = timeline.table().id();
            runner.cancel();
            counted.clear();
        }
        List<Commit> wanted = Lists.reverse(timeline.commits(window)).stream()
                .filter(FeedRowCounter::isNeededFor)
                .limit(MAX_COMMITS)
                .filter(commit -> !counted.containsKey(commit.version()))
                .toList();
        if (!wanted.isEmpty() && !timeline.isPartial()) {
            runner.runWhenIdle(() -> count(timeline, wanted));
        }
    }

    /** A file that can't be read leaves the log's estimate. Reading its rows then reports the cause. */
    private void count(Timeline timeline, List<Commit> commits) {
        FeedRowCounter counter = new FeedRowCounter(timeline);
        List<Commit> rest = commits.stream()
                .filter(commit -> !counted.containsKey(commit.version()))
                .toList();
        runner.start(
                cancellation -> rest.stream()
                        .collect(Collectors.toMap(Commit::version, commit -> counter.count(commit, cancellation))),
                found -> {
                    counted.putAll(found);
                    revision.set(revision.get() + 1);
                },
                problem -> rest.forEach(commit -> counted.put(commit.version(), commit.estimate())));
    }

    void close() {
        runner.cancel();
    }
}
