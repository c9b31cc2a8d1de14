package app.tidemark.storage;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.Optional;

/** Marks a folder as in use, until this is closed or the process ends, however it ends. */
public final class FolderLock implements AutoCloseable {
    public static final String FILE_NAME = "tidemark.lock";

    private final RandomAccessFile file;

    private FolderLock(RandomAccessFile file) {
        this.file = file;
    }

    /** Empty if someone else holds the folder. */
    public static Optional<FolderLock> tryAcquire(Path folder) {
        try {
            RandomAccessFile file =
                    new RandomAccessFile(folder.resolve(FILE_NAME).toFile(), "rw");
            if (lock(file)) {
                return Optional.of(new FolderLock(file));
            }
            file.close();
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean lock(RandomAccessFile file) throws IOException {
        try {
            return file.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
