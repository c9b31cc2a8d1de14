package app.tidemark.stream.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.changes.export.Format;
import app.tidemark.changes.export.LineWriter;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.LocalFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.UUID;

/** One new file of JSON lines, written a whole buffer at a time. A second attempt at a batch writes another file. */
final class JsonLinesFile {
    /** Keeps a sub-batch without a limit from filling the heap. */
    private static final int MAX_BUFFERED_CHARS = 16 << 20;

    private final Path file;
    private final int rowsPerFlush;
    private final StringWriter buffer = new StringWriter();
    private final LineWriter writer =
            new LineWriter(Format.JSONL, new LineWriter.Shape(ViewKind.RAW, Schema.EMPTY, true, false), buffer);
    private int buffered;

    JsonLinesFile(Path folder, long batch, long partition, int rowsPerFlush) {
        String attempt = UUID.randomUUID().toString().substring(0, 8);
        this.file = LocalFiles.writableFolder(folder)
                .resolve(String.format(Locale.ROOT, "batch-%06d-part-%03d-%s.jsonl", batch, partition, attempt));
        this.rowsPerFlush = rowsPerFlush;
    }

    void add(ChangeRow row) {
        writer.write(row);
        if (++buffered == rowsPerFlush || buffer.getBuffer().length() > MAX_BUFFERED_CHARS) {
            flush();
        }
    }

    void flush() {
        if (buffered == 0) {
            return;
        }
        writer.flush();
        try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write(buffer.toString().getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        buffer.getBuffer().setLength(0);
        buffered = 0;
    }
}
