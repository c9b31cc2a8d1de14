package app.tidemark.snippet;

import java.util.List;

/** Code that does what a screen is doing, for use outside Tidemark. */
public interface Snippet {
    default List<Dialect> dialects() {
        return List.of(Dialect.values());
    }

    /** Code that expects a SparkSession with Delta, named {@code spark}. */
    String render(Dialect dialect);

    /** Says why there is no code. */
    static Snippet comment(String text) {
        return dialect -> dialect.comment(text);
    }
}
