package app.tidemark.changes.scan;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.direct.DirectChangeReader;
import app.tidemark.changes.spark.SparkChangeReader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.Condition;
import app.tidemark.condition.Truth;
import app.tidemark.log.FeedFile;
import app.tidemark.log.FeedFileLister;
import app.tidemark.model.Field;
import app.tidemark.model.FileFilter;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Timeline;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every {@link ChangeReader} promises, checked against rows that the test works out itself. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ChangeReaderTest {
    private static final Cancellation NEVER = new Cancellation();
    private TestTable table;

    @BeforeAll
    void writeTable(@TempDir Path root) {
        table = TestTable.create(
                        root.resolve("t"),
                        "id INT, note STRING, tags ARRAY<INT>, region STRING",
                        "region",
                        TestTable.MAPPED)
                .insert("(1, 'a', array(1), 'north'), (2, NULL, array(2), 'north'), (3, 'c', NULL, 'north')");
    }

    private Optional<List<String>> read(boolean direct, Condition filter, Predicate<Field> columns) {
        Timeline timeline = table.timeline();
        List<FeedFile> files =
                new FeedFileLister(timeline, ZoneOffset.UTC, NEVER).changes(timeline.latest(), FileFilter.ALL);
        try (RowStore store = new RowStore(TestSpark.SCRATCH)) {
            ChangeReader reader = direct
                    ? new DirectChangeReader(store, DirectChangeReader.EVERY_ROW, NEVER)
                    : new SparkChangeReader(TestSpark.ENGINE, table.location(), store, NEVER);
            return reader.read(new ScanRequest(files, timeline.table(), filter, columns, false))
                    .map(commits -> {
                        List<String> rows = new ArrayList<>();
                        commits.forEach(commit -> commit.refs()
                                .forEach(ref -> rows.add(TestTable.cells(
                                        store.cursor().at(ref.latest()).decode()))));
                        return rows;
                    });
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void columnsThatAreNotWantedAreNull(boolean direct) {
        assertThat(read(direct, Truth.TRUE, column -> column.name().matches("id|region")))
                .contains(List.of("1,null,null,north", "2,null,null,north", "3,null,null,north"));
        assertThat(read(direct, Truth.TRUE, column -> column.name().equals("tags")))
                .contains(List.of("null,null,[1],null", "null,null,[2],null", "null,null,null,null"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aConditionMayTestAColumnThatIsNotWanted(boolean direct) {
        TableDefinition definition = table.timeline().table();
        Condition noNote = TestSpark.ENGINE
                .whereClause("note IS NULL", definition.schema())
                .bindTo(definition);
        assertThat(read(direct, noNote, column -> column.name().equals("id"))).contains(List.of("2,null,null,null"));
    }
}
