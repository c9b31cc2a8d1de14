package app.tidemark.stream.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import app.tidemark.changes.export.ChangeTextWriter;
import app.tidemark.changes.export.OutputFormat;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.DriveIdentity;
import app.tidemark.storage.FileErrors;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.ScratchFolder;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One new JSON Lines file. It is written under a hidden name, synced to disk and then renamed, so a consumer never sees
 * a partial file and the checkpoint never gets ahead of it. A retry of a batch writes another file.
 */
public final class JsonLinesFile implements AutoCloseable {
    /** Keeps a sub-batch without a limit from filling the heap. */
    private static final int MAX_BUFFERED_CHARS = 16 << 20;

    private static final Pattern TEMP_FILE = Pattern.compile("\\.batch-\\d+-part-\\d+-\\w+\\.tmp");

    private final Path file;
    private final Path tempFile;
    private final int rowsPerFlush;
    private final StringWriter buffer = new StringWriter();
    private final ChangeTextWriter writer = new ChangeTextWriter(
            OutputFormat.JSONL, new ChangeTextWriter.Layout(ViewKind.RAW, Schema.EMPTY, true, false), buffer);
    private @Nullable FileOutputStream out;
    private int buffered;

    JsonLinesFile(Path folder, DriveIdentity drive, long batch, long partition, int rowsPerFlush) {
        TargetChecks.requireMounted(new LocalPath(folder), drive);
        String unique = UUID.randomUUID().toString().substring(0, 8);
        String name = String.format(Locale.ROOT, "batch-%06d-part-%03d-%s", batch, partition, unique);
        this.file = LocalFiles.writableFolder(folder).resolve(name + ".jsonl");
        this.tempFile = folder.resolve("." + name + ".tmp");
        this.rowsPerFlush = rowsPerFlush;
    }

    /** A sink that writes, on the driver, one file for each batch that doesn't go through Spark's tasks. */
    public static Sink sink(Path folder, DriveIdentity drive) {
        return (batch, subBatchRows, cancellation, partWritten) -> {
            try (JsonLinesFile file = new JsonLinesFile(folder, drive, batch.id(), 0, subBatchRows)) {
                batch.forEachRow(row -> file.add(row.decode()));
                file.publish();
            }
            partWritten.run();
        };
    }

    /** Deletes the unfinished files that a killed tail left. */
    public static void deleteTempFiles(Path folder) {
        LocalFiles.namesIn(folder).stream()
                .filter(TEMP_FILE.asMatchPredicate())
                .map(folder::resolve)
                .forEach(ScratchFolder::deleteQuietly);
    }

    void add(ChangeRow row) {
        writer.write(row);
        if (++buffered == rowsPerFlush || buffer.getBuffer().length() > MAX_BUFFERED_CHARS) {
            flush();
        }
    }

    private void flush() {
        if (buffered == 0) {
            return;
        }
        writer.flush();
        try {
            // Not a channel: Spark stops a task by interrupting its thread, and that would close a channel.
            out = out == null ? new FileOutputStream(tempFile.toFile()) : out;
            out.write(buffer.toString().getBytes(UTF_8));
        } catch (IOException e) {
            throw FileErrors.unchecked(file, e);
        }
        buffer.getBuffer().setLength(0);
        buffered = 0;
    }

    /** Renames the file to its final name, unless it has no rows. */
    void publish() {
        flush();
        if (out == null) {
            return;
        }
        try {
            out.getFD().sync();
            out.close();
            Files.move(tempFile, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw FileErrors.unchecked(file, e);
        }
        LocalFiles.syncFolder(requireNonNull(file.getParent()));
    }

    /** Deletes a file that was not published. */
    @Override
    public void close() {
        IOUtils.closeQuietly(out);
        ScratchFolder.deleteQuietly(tempFile);
    }
}
