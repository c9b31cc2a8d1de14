package app.tidemark.storage;

import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** This process's temporary folder. First use creates it and deletes the folders of crashed processes. */
public final class ScratchFolder implements AutoCloseable {
    private static final String OWN_PREFIX = ProcessHandle.current().pid() + "-";
    private static final Duration LOCK_GRACE_PERIOD = Duration.ofMinutes(1);

    private final Path parent;
    private final Path folder;
    private @Nullable FolderLock lock;

    public ScratchFolder(Path parent) {
        this.parent = parent;
        this.folder = parent.resolve(OWN_PREFIX + UUID.randomUUID());
    }

    public synchronized Path newFolder(String purpose) {
        if (lock == null) {
            lock = FolderLock.tryAcquire(LocalFiles.writableFolder(folder)).orElseThrow();
            deleteAbandoned();
        }
        return Uncheck.get(() -> Files.createTempDirectory(folder, purpose + "-"));
    }

    private void deleteAbandoned() {
        long cutoff = Instant.now().minus(LOCK_GRACE_PERIOD).toEpochMilli();
        for (String name : LocalFiles.namesIn(parent)) {
            Path other = parent.resolve(name);
            File lockFile = other.resolve(FolderLock.FILE_NAME).toFile();
            // On POSIX systems, merely closing a second handle to our own lock file would release the lock.
            if (!name.startsWith(OWN_PREFIX) && lockFile.isFile() && lockFile.lastModified() < cutoff) {
                FolderLock.tryAcquire(other).ifPresent(abandoned -> {
                    abandoned.close();
                    deleteQuietly(other);
                });
            }
        }
    }

    /** Deletes a temporary folder. What can't be deleted yet is left to a later run. */
    public static void deleteQuietly(Path temporary) {
        try {
            LocalFiles.deleteTree(temporary);
        } catch (UncheckedIOException e) {
            LoggerFactory.getLogger(ScratchFolder.class).info("Could not delete {}", temporary, e);
        }
    }

    @Override
    public synchronized void close() {
        if (lock != null) {
            lock.close();
            deleteQuietly(folder);
        }
    }
}
