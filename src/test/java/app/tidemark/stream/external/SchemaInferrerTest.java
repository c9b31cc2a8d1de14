package app.tidemark.stream.external;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.ChangeType;
import app.tidemark.source.EventValue;
import app.tidemark.source.SourceEvent;
import app.tidemark.source.SourceJson;
import app.tidemark.tail.SourceColumn;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchemaInferrerTest {
    private static SourceEvent event(String json) {
        return new SourceEvent(ChangeType.INSERT, "", 0, EventValue.fieldsOf(SourceJson.read(json, JsonNode.class)));
    }

    private static SchemaInferrer plan(List<SourceColumn> known, String... events) {
        SchemaInferrer plan = new SchemaInferrer(known);
        Stream.of(events).map(SchemaInferrerTest::event).forEach(plan::addColumnsFor);
        return new SchemaInferrer(plan.columns());
    }

    @Test
    void aFieldTakesTheTypeThatHoldsAllOfItsFirstBatch() {
        SchemaInferrer plan = plan(
                List.of(),
                "{\"a\":1, \"b\":9007199254740993, \"c\":true, \"d\":null, \"e\":123456789012345678901}",
                "{\"a\":1.5, \"b\":1.5, \"c\":\"yes\", \"\":1, \"A\":{}, \"_batch_id\":1}");

        assertThat(SourceColumn.schemaOf(plan.columns()))
                .hasToString("a double, b string, c string, e string, _ bigint, A_2 string, _batch_id_2 bigint");
    }

    @Test
    void aLaterValueThatDoesNotFitGetsASecondColumn() {
        List<SourceColumn> first = plan(List.of(), "{\"a\":1, \"b\":0.5}").columns();
        SchemaInferrer plan = plan(first, "{\"a\":2.5, \"b\":2}", "{\"a\":3, \"b\":9007199254740993}");

        assertThat(SourceColumn.schemaOf(plan.columns()))
                .hasToString("a bigint, a_double double, b double, b_bigint bigint");
        assertThat(plan.valuesOf(event("{\"a\":2.5, \"b\":2}"))).containsExactly(null, "2.5", "2", null);
        assertThat(plan.valuesOf(event("{\"a\":3, \"b\":9007199254740993}")))
                .containsExactly("3", null, null, "9007199254740993");
    }

    @Test
    void fieldsPastTheLimitGoTogetherInOneColumn() {
        String wide = IntStream.range(0, SchemaInferrer.MAX_FIELDS)
                .mapToObj(i -> "\"f" + i + "\":1,")
                .collect(joining("", "{", "\"x\":\"a\\\"b\",\"y\":[1]}"));
        SchemaInferrer plan = plan(List.of(), wide);

        assertThat(plan.columns())
                .hasSize(SchemaInferrer.MAX_FIELDS + 1)
                .last()
                .extracting(SourceColumn::name)
                .isEqualTo("_rest");
        assertThat(plan.valuesOf(event(wide))).last().isEqualTo("{\"x\":\"a\\\"b\",\"y\":[1]}");
    }
}
