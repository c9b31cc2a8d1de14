package app.tidemark.changes.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/** Writes a change list to a text file. */
public final class TextExport {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private TextExport() {}

    public static void write(
            ChangeList list, ExportFile target, Path draft, Cancellation cancellation, LongConsumer rowsDone) {
        try (Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(draft), UTF_8))) {
            if (target.format() == OutputFormat.CSV) {
                // Without it, Excel reads the file in the system's old code page.
                out.write(BYTE_ORDER_MARK);
            }
            ChangeTextWriter.Layout shape = new ChangeTextWriter.Layout(
                    list.view(),
                    list.columns(),
                    target.withFeedColumns(),
                    list.findings().reconstructed());
            ChangeTextWriter writer = new ChangeTextWriter(target.format(), shape, out);
            long[] done = {0};
            list.forEachRow(cancellation, change -> {
                writer.write(change.decode());
                rowsDone.accept(++done[0]);
            });
            writer.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
