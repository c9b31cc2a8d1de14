package app.tidemark.cli;

import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.export.ChangeTextWriter;
import app.tidemark.changes.export.ColumnProfileWriter;
import app.tidemark.changes.export.ExportTarget;
import app.tidemark.changes.export.OutputFormat;
import app.tidemark.changes.export.ReportSubject;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.i18n.Text;
import app.tidemark.model.ColumnProfile;
import app.tidemark.model.Gap;
import app.tidemark.model.Pairing;
import app.tidemark.model.UpdateSummary;
import app.tidemark.model.VersionRange;
import app.tidemark.text.Quantities;
import com.google.common.collect.Streams;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Prints or exports a subcommand's changes, and reports on standard error what else their reader should know. */
final class ListPrinter {
    private final CliContext context;
    private final Optional<ExportTarget> file;
    private final OutputFormat format;
    private final Cancellation cancellation = new Cancellation();
    private final Set<String> reported = new HashSet<>();
    private @Nullable ChangeTextWriter writer;
    private long rows;

    ListPrinter(CliContext context, Optional<ExportTarget> file, OutputFormat format) {
        this.context = context;
        this.file = file;
        this.format = format;
    }

    OutputFormat format() {
        return format;
    }

    /** If not, it takes a list in parts. */
    boolean writesFile() {
        return file.isPresent();
    }

    /** How many lines its lists have had. */
    long rows() {
        return rows;
    }

    void write(ChangeList list, ReportSubject subject) {
        if (file.isPresent()) {
            context.changes().export(list, subject, file.get(), cancellation, done -> {});
        } else {
            // Created only now, so that a failed read prints no header.
            ChangeTextWriter out = writer == null
                    ? new ChangeTextWriter(
                            format,
                            ChangeTextWriter.Layout.of(list, true),
                            context.terminal().out())
                    : writer;
            writer = out;
            list.forEachRow(cancellation, change -> out.write(change.decode()));
            if (format != OutputFormat.TABLE) {
                out.flush();
            }
        }
        report(list);
    }

    void write(List<ColumnProfile> profiles, List<Gap> gaps) {
        ColumnProfileWriter out = new ColumnProfileWriter(profiles);
        file.ifPresentOrElse(
                target -> out.export(target, gaps),
                () -> Uncheck.run(() -> out.print(format, context.terminal().out())));
    }

    void finish() {
        Optional.ofNullable(writer).ifPresent(ChangeTextWriter::flush);
    }

    /** Counts a list's lines, and prints each of its warnings that no earlier list had. */
    void report(ChangeList list) {
        rows += list.rows();
        Stream<String> pairings = list.findings().commits().stream()
                .flatMap(heading -> heading.updates().stream())
                .map(UpdateSummary::pairing)
                .filter(pairing -> !pairing.equals(Pairing.NOT_NEEDED))
                .map(pairing -> Text.of("cli.pairing", pairing.inWords()));
        Stream<String> hint = list.hasUncomparedOverwrite() ? Stream.of(Text.of("cli.tryKey")) : Stream.empty();
        Streams.concat(list.findings().disagreements().stream(), list.warnings().stream(), pairings, hint)
                .filter(reported::add)
                .forEach(context.terminal()::printMessage);
    }

    /** @param message says that a read of some size is about to start */
    RangeLoader.Listener sizeReporter(UnaryOperator<String> message) {
        return new RangeLoader.Listener() {
            @Override
            public void onProgress(double fraction) {
                // Standard error may be a log file, in which a progress line would be noise.
            }

            @Override
            public void onLongRead(long bytes) {
                context.terminal().printMessage(message.apply(Quantities.formatBytes(bytes)));
            }
        };
    }

    RangeLoader.Listener sizeReporter(VersionRange range) {
        return sizeReporter(size -> Text.of("changes.readingSize", range.inWords(), size));
    }
}
