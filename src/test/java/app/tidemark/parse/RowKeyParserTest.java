package app.tidemark.parse;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.RowLife;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowKeyParserTest {
    private static final Schema SCHEMA = new Schema(
            Stream.of("name string", "day date", "price decimal(6,2)", "ok boolean", "raw binary", "at timestamp")
                    .map(column -> column.split(" "))
                    .map(parts -> new Field(parts[0], ColumnType.of(parts[1])))
                    .toList());

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    name=O'Neil, Ana              | name = 'O\\'Neil, Ana'
                    name=a=b                      | name = 'a=b'
                    name=' x ', OK=TRUE           | name = ' x ' AND ok = true
                    name=null                     | name IS NULL
                    name="null"                   | name = 'null'
                    day=10.03.2026; price=1.204,5 | day = DATE '2026-03-10' AND price = 1204.5
                    raw=0x00ff                    | raw = X'00ff'
                    at=2026-03-10 09:14 +01:00    | at = TIMESTAMP '2026-03-10T08:14:00Z'
                    """)
    void aValueTakesItsColumnsTypeAndStaysAValue(String typed, String condition) {
        RowLife row = new RowLife(new RowKeyParser(SCHEMA).parseNamed(List.of(typed)), Set.of());
        assertThat(row.query(List.of(), ChangeFilter.NONE, false)
                        .filter()
                        .where()
                        .replace("`", ""))
                .isEqualTo(condition);
    }
}
