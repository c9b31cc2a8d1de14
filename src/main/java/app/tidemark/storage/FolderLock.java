package app.tidemark.storage;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/** Marks a folder as in use, until this is closed or the process ends, however it ends. */
public final class FolderLock implements AutoCloseable {
    public static final String FILE_NAME = "tidemark.lock";

    private final RandomAccessFile file;

    private FolderLock(RandomAccessFile file) {
        this.file = file;
    }

    /** Empty if someone else holds the folder. */
    public static Optional<FolderLock> tryAcquire(Path folder) {
        RandomAccessFile file =
                Uncheck.get(() -> new RandomAccessFile(folder.resolve(FILE_NAME).toFile(), "rw"));
        if (Uncheck.apply(FolderLock::lock, file)) {
            return Optional.of(new FolderLock(file));
        }
        Uncheck.run(file::close);
        return Optional.empty();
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
        Uncheck.run(file::close);
    }
}
