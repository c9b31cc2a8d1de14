package app.tidemark.cli;

import app.tidemark.changes.export.Format;
import app.tidemark.model.Problem;
import app.tidemark.model.Typed;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} option of the subcommands that print rows. */
final class FormatOption {
    @Option(names = "--format", paramLabel = "table|csv|jsonl", descriptionKey = "format")
    private @Nullable String typed;

    Optional<Format> given() {
        return Optional.ofNullable(typed)
                .map(word -> Stream.of(Format.values())
                        .filter(format -> format.name().equalsIgnoreCase(Typed.bare(word)))
                        .findFirst()
                        .or(() -> Format.ofFile(Path.of("." + Typed.bare(word).replaceAll("\\W", ""))))
                        .orElseThrow(() -> Problem.usage("problem.format", word)));
    }

    Format toPrint() {
        Format format = given().orElse(Format.TABLE);
        if (format == Format.PARQUET) {
            throw Problem.usage("problem.export.parquetNeedsFile");
        }
        return format;
    }
}
