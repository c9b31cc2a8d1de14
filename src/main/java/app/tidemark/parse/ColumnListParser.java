package app.tidemark.parse;

import static java.util.stream.Collectors.joining;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.text.UserInput;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the columns that a user named. */
public final class ColumnListParser {
    private ColumnListParser() {}

    /** A list such as {@code id, Region}, with commas or semicolons, in any letter case, quoted or not. */
    public static List<Field> parse(String typed, Schema schema) {
        Optional<Field> whole = find(typed, schema);
        if (whole.isPresent()) {
            return List.of(whole.get());
        }
        List<Field> columns = split(typed)
                .map(name -> find(name, schema).orElseThrow(() -> unknown(name, schema)))
                .distinct()
                .toList();
        if (columns.isEmpty()) {
            throw unknown(typed, schema);
        }
        return columns;
    }

    /** Parses the list for a source whose columns are unknown until rows arrive. */
    public static List<Field> parseWithoutSchema(String typed) {
        List<Field> columns = split(typed)
                .map(UserInput::clean)
                .distinct()
                .map(name -> new Field(name, ColumnType.UNKNOWN))
                .toList();
        if (columns.isEmpty()) {
            throw ErrorCode.MIRROR_NO_KEY.exception();
        }
        return columns;
    }

    private static Stream<String> split(String typed) {
        return Pattern.compile("(?:`[^`]*`|\"[^\"]*\"|[^,;])+")
                .matcher(typed)
                .results()
                .map(MatchResult::group)
                .filter(name -> !name.isBlank());
    }

    static Optional<Field> find(String name, Schema schema) {
        return schema.named(name).or(() -> schema.named(UserInput.clean(name)));
    }

    static TidemarkException unknown(String name, Schema schema) {
        return ErrorCode.UNKNOWN_COLUMN.exception(
                UserInput.clean(name), schema.names().stream().limit(30).collect(joining(", ")));
    }
}
