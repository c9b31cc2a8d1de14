package app.tidemark.changes.export;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats in which rows are printed or exported. */
public enum Format {
    TABLE("txt"),
    CSV("csv"),
    JSONL("jsonl|ndjson|json"),
    PARQUET("parquet");

    private final String endings;

    Format(String endings) {
        this.endings = endings;
    }

    public String ending() {
        return endings.split("\\|", 2)[0];
    }

    public static Optional<Format> ofFile(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(format -> name.matches("(?s).*\\.(" + format.endings + ")"))
                .findFirst();
    }
}
