package app.tidemark.log;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.store.SparkTypes;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaParserTest {
    private static List<Field> parse(SchemaParser parser, String fields) throws IOException {
        return parser.fields(new ObjectMapper().readTree("{\"fields\":[" + fields.replace('\'', '"') + "]}"));
    }

    private static String mapped(String name, String type, int id) {
        return "{'name':'%s','type':%s,'metadata':{'delta.columnMapping.id':%d,'delta.columnMapping.physicalName':'col-%d'}}"
                .formatted(name, type, id, id);
    }

    @Test
    void aFieldAtAnyDepthHasItsTypePhysicalNameAndParquetId() throws IOException {
        String struct = "{'type':'struct','fields':[" + mapped("unit price", "'decimal(10,2)'", 2) + "]}";
        SchemaParser parser = new SchemaParser("id");
        Field lines = parse(parser, mapped("lines", "{'type':'array','elementType':" + struct + "}", 1))
                .get(0);

        assertThat(lines.type()).hasToString("array<struct<`unit price`:decimal(10,2)>>");
        assertThat(lines.children().get(0).children())
                .containsExactly(new Field(
                        "col-2",
                        "unit price",
                        "col-2",
                        2,
                        new ColumnType(ColumnType.Kind.DECIMAL, "decimal(10,2)", 10, 2, List.of())));
        assertThat(parser.needsSpark()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "boolean",
                "byte",
                "short",
                "integer",
                "long",
                "float",
                "double",
                "decimal",
                "decimal(38,9)",
                "string",
                "binary",
                "date",
                "timestamp",
                "timestamp_ntz",
                "void",
                "variant"
            })
    void eachTypeOfTheLogIsTheOneThatSparkReadsThere(String type) throws IOException {
        Field field = parse(new SchemaParser("none"), "{'name':'c','type':'" + type + "'}")
                .get(0);
        DataType sparks = DataType.fromJson('"' + type + '"');

        assertThat(SparkTypes.of(field.type()))
                .isEqualTo(sparks)
                .isEqualTo(DataType.fromDDL(field.type().sql()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'string','metadata':{'__CHAR_VARCHAR_TYPE_STRING':'char(3)'}",
                "'string','metadata':{'__COLLATIONS':{}}",
                "'long','metadata':{'EXISTS_DEFAULT':'1'}",
                "{'type':'udt','sqlType':'long'}"
            })
    void aNestedFieldWithAMeaningOfSparksOwnNeedsSpark(String type) throws IOException {
        SchemaParser parser = new SchemaParser("none");
        parse(parser, "{'name':'s','type':{'type':'struct','fields':[{'name':'c','type':" + type + "}]}}");

        assertThat(parser.needsSpark()).isTrue();
    }
}
