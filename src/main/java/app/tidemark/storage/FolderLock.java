package app.tidemark.storage;

import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/** A lock on a folder, held until it is closed or the process exits or crashes. */
public final class FolderLock implements AutoCloseable {
    public static final String FILE_NAME = "tidemark.lock";

    private final RandomAccessFile file;

    private FolderLock(RandomAccessFile file) {
        this.file = file;
    }

    /** Empty if the folder is already locked. */
    public static Optional<FolderLock> tryAcquire(Path folder) {
        RandomAccessFile file =
                Uncheck.get(() -> new RandomAccessFile(folder.resolve(FILE_NAME).toFile(), "rw"));
        try {
            if (Uncheck.get(() -> file.getChannel().tryLock() != null)) {
                return Optional.of(new FolderLock(file));
            }
        } catch (OverlappingFileLockException e) {
            // This process already holds the lock.
        }
        Uncheck.run(file::close);
        return Optional.empty();
    }

    @Override
    public void close() {
        Uncheck.run(file::close);
    }
}
