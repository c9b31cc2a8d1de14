package app.tidemark.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeFilterTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "amount > 100",
                "id=7",
                "status IS NULL",
                "name like 'A%'",
                "id in (1, 2)",
                "id between 1 and 2",
                "isnull(status)"
            })
    void aComparisonIsACondition(String typed) {
        assertThat(ChangeFilter.NONE.withTyped(typed).where()).isEqualTo(typed);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {"Acme Tools|Acme Tools", "made in Peru|made in Peru", "\"a=b\"|a=b", "=1+2|=1+2", "O'Brien|O'Brien"
            })
    void anythingElseIsTextToLookFor(String typed, String search) {
        assertThat(ChangeFilter.NONE.withTyped(typed)).isEqualTo(new ChangeFilter(Set.of(), "", search, ""));
    }
}
