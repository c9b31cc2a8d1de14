package app.tidemark.storage;

import app.tidemark.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Utility methods for local files and folders. */
public final class LocalFiles {
    private LocalFiles() {}

    /** Deletes a file or a folder. A link is removed, never followed. */
    public static void deleteTree(Path root) {
        if (!Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (Stream<Path> entries = Files.walk(root)) {
            for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(entry);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** See {@link StoragePath#listNames}. */
    public static List<String> namesIn(Path folder) {
        return new LocalPath(folder).listNames();
    }

    /** Forces a folder's list of names to disk, so that a rename survives a power failure. */
    public static void syncFolder(Path folder) {
        try (FileChannel entries = FileChannel.open(folder)) {
            entries.force(true);
        } catch (IOException e) {
            // Windows and some network drives can't open a folder, and offer no other way.
        }
    }

    /** The path with its links followed, as far as it exists. */
    public static Path realPath(Path path) {
        Path absolute = path.toAbsolutePath();

        try {
            return absolute.toRealPath();
        } catch (IOException e) {
            Path parent = absolute.getParent();
            return parent == null
                    ? absolute
                    : realPath(parent).resolve(absolute.getFileName()).normalize();
        }
    }

    /** Creates a folder if it is missing, and throws if it is not writable. */
    public static Path writableFolder(Path folder) {

        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (FileAlreadyExistsException e) {
            throw ErrorCode.PATH_NOT_FOLDER.exception(e.getFile()).causedBy(e);
        } catch (IOException e) {
            throw ErrorCode.FOLDER_READ_ONLY.exception(folder).causedBy(e);
        }
        if (!Files.isWritable(folder)) {
            throw ErrorCode.FOLDER_READ_ONLY.exception(folder);
        }
        return folder;
    }
}
