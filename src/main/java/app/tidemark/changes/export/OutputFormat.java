package app.tidemark.changes.export;

import app.tidemark.error.ErrorCode;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats in which rows are printed or exported. */
public enum OutputFormat {
    TABLE("txt"),
    CSV("csv"),
    JSONL("jsonl|ndjson|json"),
    PARQUET("parquet"),
    HTML("html|htm");

    private final String extensions;

    OutputFormat(String extensions) {
        this.extensions = extensions;
    }

    /** Refuses a format that is not a series of text records. */
    public OutputFormat requireRecords() {
        if (this == PARQUET || this == HTML) {
            throw ErrorCode.EXPORT_NEEDS_FILE.exception(this == HTML ? "HTML" : "Parquet");
        }
        return this;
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
