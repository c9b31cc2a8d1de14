package app.tidemark.log;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ColumnIdAssignerTest {
    private static TableDefinition table(String mode, Field... fields) {
        Schema schema = new Schema(List.of(fields));
        return new TableDefinition(
                "t", schema, schema.toString(), false, List.of(), Map.of("delta.columnMapping.mode", mode), null);
    }

    @Test
    void aRestoreToBeforeTheLogsStartKeepsColumnIdsAfterColumnMappingWasRemoved() {
        ColumnIdAssigner ids = new ColumnIdAssigner();
        ids.assign(table("name", new Field("col-1", ColumnType.of("int")).withName("id")), 5, false);
        ids.assign(table("none", new Field("id", ColumnType.of("int"))), 6, false);
        TableDefinition restored = ids.assign(
                table(
                        "name",
                        new Field("col-1", ColumnType.of("int")).withName("id"),
                        new Field("col-2", ColumnType.of("int")).withName("gone")),
                7,
                true);
        assertThat(restored.schema().fields()).extracting(Field::id).containsExactly("col-1", "col-2");
    }
}
