package app.tidemark.parse;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotedNamesTest {
    private static final Schema COLUMNS = new Schema(Stream.of("status", "Order Total", "address", "kind")
            .map(name -> new Field(name, ColumnType.of("string")))
            .toList());

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            "status" = 'paid'                        | `status` = 'paid'
            "STATUS" = "paid"                        | `STATUS` = "paid"
            'paid' = "status"                        | 'paid' = `status`
            100 < "order total"                      | 100 < `order total`
            "status" = "kind"                        | `status` = `kind`
            upper("status") IN ("A", "B")            | upper(`status`) IN ("A", "B")
            kind = 'a' AND "status" IS NULL          | kind = 'a' AND `status` IS NULL
            "address"."city" = 'Lima'                | `address`.`city` = 'Lima'
            "_change_type" <> 'insert'               | `_change_type` <> 'insert'
            status = "paid"                          | status = "paid"
            status BETWEEN "a" AND "b"               | status BETWEEN "a" AND "b"
            "paid" = status                          | "paid" = status
            kind = "status"                          | kind = "status"
            kind = '"status" = 1'                    | kind = '"status" = 1'
            """)
    void aColumnsNameInDoubleQuotesIsThatColumnUnlessAValueIsExpected(String typed, String meant) {
        assertThat(new DoubleQuotedColumns(typed, COLUMNS).inBackticks()).isEqualTo(meant);
    }

    @Test
    void aQuotedNameReadAsAStringGetsAWarningAndAMisspeltOneIsRefused() {
        assertThat(new DoubleQuotedColumns("kind = \"status\"", COLUMNS).warnings())
                .singleElement()
                .asString()
                .contains("`status`");
        assertThat(new DoubleQuotedColumns("\"status\" = 'paid'", COLUMNS).warnings())
                .isEmpty();
        assertProblem("problem.column", new DoubleQuotedColumns("\"stauts\" = 'paid'", COLUMNS)::inBackticks);
    }

    @Test
    void aNameThatHoldsATerminalsEscapeCodeIsSpeltOut() {
        Schema odd = new Schema(List.of(new Field("\u001b[2Jred", ColumnType.of("int"))));
        assertThat(assertProblem("problem.column", () -> ColumnListParser.parse("x", odd))
                        .nextStep())
                .isEqualTo("Choose from: \\u001b[2Jred.");
    }
}
