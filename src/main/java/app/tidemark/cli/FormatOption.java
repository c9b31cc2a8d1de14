package app.tidemark.cli;

import app.tidemark.changes.export.OutputFormat;
import app.tidemark.error.ErrorCode;
import app.tidemark.text.UserInput;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} option of the subcommands that print rows. */
final class FormatOption {
    @Option(names = "--format", paramLabel = "table|csv|jsonl", descriptionKey = "format")
    private @Nullable String typed;

    Optional<OutputFormat> specified() {
        return Optional.ofNullable(typed)
                .map(word -> Stream.of(OutputFormat.values())
                        .filter(format -> format.name().equalsIgnoreCase(UserInput.clean(word)))
                        .findFirst()
                        .or(() ->
                                OutputFormat.ofFile("." + UserInput.clean(word).replaceAll("\\W", "")))
                        .orElseThrow(() -> ErrorCode.UNKNOWN_FORMAT.exception(word)));
    }

    OutputFormat forPrinting() {
        return specified().orElse(OutputFormat.TABLE).requireRecords();
    }
}
