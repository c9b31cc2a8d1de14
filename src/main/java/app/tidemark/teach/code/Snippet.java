package app.tidemark.teach.code;

import java.util.List;

/** What a screen is doing, in each language that can say it. */
public interface Snippet {
    default List<Dialect> dialects() {
        return List.of(Dialect.values());
    }

    /** Code that expects a SparkSession with Delta, named {@code spark}. */
    String in(Dialect dialect);
}
