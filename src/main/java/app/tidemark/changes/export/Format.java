package app.tidemark.changes.export;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The forms that rows can be written in. */
public enum Format {
    TABLE(List.of("txt")),
    CSV(List.of("csv")),
    JSONL(List.of("jsonl", "ndjson", "json")),
    PARQUET(List.of("parquet"));

    private final List<String> endings;

    Format(List<String> endings) {
        this.endings = endings;
    }

    public String ending() {
        return endings.get(0);
    }

    public static Optional<Format> ofFile(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(format -> format.endings.stream().anyMatch(ending -> name.endsWith("." + ending)))
                .findFirst();
    }
}
