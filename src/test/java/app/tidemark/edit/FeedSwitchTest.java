package app.tidemark.edit;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import app.tidemark.log.TableLog;
import app.tidemark.model.Protocol;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Timeline;
import app.tidemark.storage.TableRef;
import app.tidemark.testing.HandWrittenLog;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeedSwitchTest {
    private final FeedSwitch feed = new FeedSwitch(TestSpark.ENGINE);

    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "~~|true|from version 2 to 7",
                "'delta.enableDeletionVectors' = 'true'|true|feature is added",
                "'delta.minReaderVersion' = '1', 'delta.minWriterVersion' = '4'|false|does not change"
            })
    void thePlanSaysWhatDeltaThenDoesToTheProtocol(String properties, boolean upgrade, String words)
            throws IOException {
        TestTable table = TestTable.create(root, "id INT", "", properties);
        Map<Path, String> files = table.files();
        Protocol before = table.timeline().table().protocol();
        FeedSwitchPlan plan = feed.plan(table.log(), true);
        assertThat(table.files()).isEqualTo(files);
        assertThat(String.join(" ", plan.consequences()))
                .contains(words, "one new commit, version 1", "Earlier versions get no feed");

        TableDefinition on = feed.apply(table.log(), plan).table();
        assertThat(on.feedOn()).isTrue();
        assertThat(plan.upgradesProtocol())
                .isEqualTo(upgrade)
                .isEqualTo(!on.protocol().equals(before));
        assertThat(on.protocol().writerVersion()).isEqualTo(upgrade ? 7 : 4);

        Timeline off = feed.apply(table.log(), feed.plan(table.log(), false));
        assertThat(off.table().feedOn()).isFalse();
        assertThat(off.table().protocol()).isEqualTo(on.protocol());
        assertThat(off.latest().version()).isEqualTo(2);
    }

    @Test
    void nothingIsWrittenIfSomeoneElseSwitchedFirst() {
        TestTable table = TestTable.create(root, "id INT", "", "");
        FeedSwitchPlan plan = feed.plan(table.log(), true);
        table.feed(true);
        assertThat(feed.apply(table.log(), plan).latest().version()).isEqualTo(1);
    }

    @Test
    void aReadOnlyFolderIsRefusedBeforeAsking() throws IOException {
        HandWrittenLog log = HandWrittenLog.start(root);
        TableRef table = log.table();
        assumeTrue(
                log.logFolder().toFile().setReadOnly() && !Files.isWritable(log.logFolder()),
                "root can write anywhere");
        assertProblem("problem.readOnly", () -> feed.plan(new TableLog(table), false));
    }

    @Test
    void whatDeltaWouldRefuseIsRefusedBeforeAsking() throws IOException {
        assertProblem(
                "problem.feed.reservedColumn",
                () -> feed.plan(
                        TestTable.create(root.resolve("a"), "_Commit_Version INT", "", "")
                                .log(),
                        true));
        HandWrittenLog odd = HandWrittenLog.start(root.resolve("b"))
                .commit(
                        "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":7,\"writerFeatures\":[\"changeDataFeed\",\"teleportation\"]}}");
        assertProblem("problem.table.writerFeature", () -> feed.plan(new TableLog(odd.table()), false));
    }
}
