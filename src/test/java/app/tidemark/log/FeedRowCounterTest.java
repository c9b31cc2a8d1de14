package app.tidemark.log;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Timeline;
import app.tidemark.testing.OrdersTable;
import app.tidemark.testing.TestTable;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeedRowCounterTest {
    @Test
    void aCommitWithoutMetricsOrStatisticsIsCountedFromItsFiles(@TempDir Path root) {
        TestTable table = OrdersTable.shared().copyTo(root.resolve("t"));
        for (long version : List.of(2L, 4L)) {
            table = table.editCommit(
                    version,
                    action -> action.forEach(
                            content -> ((ObjectNode) content).remove(List.of("operationMetrics", "stats"))));
        }
        Timeline timeline = table.timeline();

        assertThat(timeline.commits().stream().filter(FeedRowCounter::isNeededFor))
                .map(commit -> new FeedRowCounter(timeline).count(commit, new Cancellation()))
                .containsExactly(new ChangeCounts(0, 12, 12, 0), new ChangeCounts(60, 0, 0, 60));
    }
}
