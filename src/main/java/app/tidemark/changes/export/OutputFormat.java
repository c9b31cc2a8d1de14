package app.tidemark.changes.export;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats in which rows are printed or exported. */
public enum OutputFormat {
    TABLE("txt"),
    CSV("csv"),
    JSONL("jsonl|ndjson|json"),
    PARQUET("parquet");

    private final String extensions;

    OutputFormat(String extensions) {
        this.extensions = extensions;
    }

    public String extension() {
        return extensions.split("\\|", 2)[0];
    }

    public static Optional<OutputFormat> ofFile(String file) {
        String name = file.toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(format -> name.matches("(?s).*\\.(" + format.extensions + ")"))
                .findFirst();
    }
}
