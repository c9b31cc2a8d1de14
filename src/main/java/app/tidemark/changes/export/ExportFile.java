package app.tidemark.changes.export;

import static java.util.Objects.requireNonNull;

import app.tidemark.error.ErrorCode;
import app.tidemark.model.Gap;
import app.tidemark.storage.FileErrors;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.ScratchFolder;
import app.tidemark.storage.StoragePath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** An export to a file on this computer, or in a folder that it has mounted. */
public record ExportFile(Path file, OutputFormat format, boolean withFeedColumns) implements ExportTarget {
    public ExportFile {
        file = file.toAbsolutePath();
        ExportTarget.check(new LocalPath(file));
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            throw ErrorCode.PATH_MISSING.exception(folder);
        }
        LocalFiles.writableFolder(folder);
    }

    public Path skippedVersionsFile() {
        return file.resolveSibling(file.getFileName() + SKIPPED);
    }

    @Override
    public void write(List<Gap> gaps, Consumer<StoragePath> content) {
        Path drafts = file.resolveSibling(".tidemark-" + UUID.randomUUID());
        Thread onExit = new Thread(() -> ScratchFolder.deleteQuietly(drafts));
        Runtime.getRuntime().addShutdownHook(onExit);
        try {
            Path draft = Files.createDirectory(drafts).resolve("export");
            content.accept(new LocalPath(draft));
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
