package app.tidemark.changes.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.error.ErrorCode;
import app.tidemark.model.Gap;
import app.tidemark.storage.FileErrors;
import app.tidemark.storage.StoragePath;
import app.tidemark.storage.remote.RemoteFileWriter;
import app.tidemark.storage.remote.RemotePath;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** An export to a Parquet file in an object store. */
public record RemoteExportFile(RemotePath file, RemotePath draft, OutputFormat format) implements ExportTarget {
    public RemoteExportFile {
        if (format != OutputFormat.PARQUET) {
            throw ErrorCode.EXPORT_REMOTE_FORMAT.exception(file);
        }
        file.requireWritableFolder();
        ExportTarget.check(file);
    }

    /** @param allow is given each path that the export may write, before any is checked */
    public static RemoteExportFile of(RemotePath file, OutputFormat format, Consumer<StoragePath> allow) {
        RemotePath draft = file.resolve("../.tidemark-" + UUID.randomUUID());
        List.of(file, draft, skippedVersionsFile(file)).forEach(allow);
        return new RemoteExportFile(file, draft, format);
    }

    private static RemotePath skippedVersionsFile(RemotePath file) {
        return file.resolve("../" + file.name() + SKIPPED);
    }

    @Override
    public boolean withFeedColumns() {
        return true;
    }

    @Override
    public void write(List<Gap> gaps, Consumer<StoragePath> content) {
        RemotePath skipped = skippedVersionsFile(file);
        // Closing deletes the draft, and a failure of that does not hide an earlier one.
        Closeable cleanUp = () -> RemoteFileWriter.deleteIfExists(draft);
        try (cleanUp) {
            content.accept(draft);
            if (!gaps.isEmpty()) {
                String lines = gaps.stream().map(gap -> gap.inWords() + "\n").collect(Collectors.joining());
                RemoteFileWriter.write(skipped, lines.getBytes(UTF_8));
            }
            RemoteFileWriter.replace(draft, file);
            if (gaps.isEmpty()) {
                RemoteFileWriter.deleteIfExists(skipped);
            }
        } catch (IOException e) {
            throw FileErrors.unchecked(file, e);
        }
    }
}
