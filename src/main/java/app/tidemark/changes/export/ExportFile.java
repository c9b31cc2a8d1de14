package app.tidemark.changes.export;

import static java.util.Objects.requireNonNull;

import app.tidemark.error.ErrorCode;
import app.tidemark.model.Gap;
import app.tidemark.storage.FileErrors;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.ScratchFolder;
import app.tidemark.storage.TableLocator;
import app.tidemark.storage.TableRef;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** The target file of an export. It is written under a temporary name and then moved, so it is never half written. */
public record ExportFile(Path file, OutputFormat format, boolean withFeedColumns) {
    public ExportFile {
        file = file.toAbsolutePath();
        if (Files.isDirectory(file)) {
            throw ErrorCode.EXPORT_FOLDER.exception(file);
        }
        Optional<TableRef> table = TableLocator.enclosingTable(new LocalPath(file));
        if (table.isPresent()) {
            throw ErrorCode.INSIDE_TABLE.exception(file, table.get());
        }
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            throw ErrorCode.PATH_MISSING.exception(folder);
        }
        LocalFiles.writableFolder(folder);
    }

    /** A file beside the export that lists the skipped versions. Listing them among the rows would corrupt the data. */
    public Path skippedVersionsFile() {
        return file.resolveSibling(file.getFileName() + ".skipped.txt");
    }

    public void write(List<Gap> gaps, Consumer<Path> content) {
        Path drafts = file.resolveSibling(".tidemark-" + UUID.randomUUID());
        Thread onExit = new Thread(() -> ScratchFolder.deleteQuietly(drafts));
        Runtime.getRuntime().addShutdownHook(onExit);
        try {
            Path draft = Files.createDirectory(drafts).resolve("export");
            content.accept(draft);
            if (!gaps.isEmpty()) {
                Files.write(
                        skippedVersionsFile(), gaps.stream().map(Gap::inWords).toList());
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            if (gaps.isEmpty()) {
                Files.deleteIfExists(skippedVersionsFile());
            }
        } catch (UncheckedIOException e) {
            throw FileErrors.unchecked(file, requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw FileErrors.unchecked(file, e);
        } finally {
            ScratchFolder.deleteQuietly(drafts);
            Runtime.getRuntime().removeShutdownHook(onExit);
        }
    }
}
