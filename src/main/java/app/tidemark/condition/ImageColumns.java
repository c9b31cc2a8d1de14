package app.tidemark.condition;

import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.text.Tokenizer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The structs {@code before} and {@code after}, by which a condition names the two images of a change. */
public final class ImageColumns {
    public static final String BEFORE = "before";
    public static final String AFTER = "after";

    private ImageColumns() {}

    /** The struct of one image, under a name that no condition uses. */
    public static Field of(String image, Schema schema) {
        return new Field("tidemark " + image, ColumnType.nested(ColumnType.Kind.STRUCT, schema.fields()));
    }

    /** A table's own column hides the image of the same name. */
    public static List<String> visibleIn(Schema columns) {
        return Stream.of(BEFORE, AFTER)
                .filter(image -> columns.named(image).isEmpty())
                .toList();
    }

    /** The images, and then the columns themselves. */
    static Schema addTo(Schema columns) {
        Stream<Field> images =
                visibleIn(columns).stream().map(image -> of(image, columns).withName(image));
        return new Schema(Stream.concat(images, columns.fields().stream()).toList());
    }

    /** Whether a condition names an image, outside its strings and comments. */
    public static boolean areNamedIn(String sql, Schema columns) {
        StringBuilder code = new StringBuilder();
        int from = 0;
        for (Tokenizer.Token token : Tokenizer.SQL.tokens(sql)) {
            String text = sql.substring(token.start(), token.end());
            boolean isWord = token.kind() != Tokenizer.Kind.COMMENT && text.matches("\\w+|`\\w+`");
            code.append(sql, from, token.start()).append(isWord ? text.replace("`", " ") : " 0 ");
            from = token.end();
        }
        String names = code.append(sql, from, sql.length()).toString().replaceAll("\\.\\s+", ".");
        return visibleIn(columns).stream()
                .anyMatch(image -> Pattern.compile("(?iU)(?<![\\w.])" + image + "\\b")
                        .matcher(names)
                        .find());
    }
}
