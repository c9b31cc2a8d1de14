package app.tidemark.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A copy of a table whose commits after version 1 appear one at a time, as if a writer were making them. */
public final class CommitReplay {
    private static final long FIRST_HIDDEN = 2;

    private final TestTable table;
    private final Path hidden;
    private final long last;
    private long next = FIRST_HIDDEN;

    public CommitReplay(TestTable history, Path folder) throws IOException {
        table = history.copyTo(folder);
        hidden = Files.createDirectory(folder.resolveSibling(folder.getFileName() + "-hidden"));
        last = history.latest();
        Files.deleteIfExists(table.logFolder().resolve("_last_checkpoint"));
        for (long version = FIRST_HIDDEN; version <= last; version++) {
            Files.deleteIfExists(table.logFile(version, ".checkpoint.parquet"));
            for (Path file : logFiles(version)) {
                moveIfExists(file, hidden.resolve(file.getFileName()));
            }
        }
    }

    public TestTable table() {
        return table;
    }

    public boolean hasNext() {
        return next <= last;
    }

    public void commitNext() throws IOException {
        for (Path file : logFiles(next++)) {
            moveIfExists(hidden.resolve(file.getFileName()), file);
        }
    }

    private List<Path> logFiles(long version) {
        return List.of(table.commitFile(version), table.logFile(version, ".crc"));
    }

    /** Not every commit has a .crc file. */
    private static void moveIfExists(Path from, Path to) throws IOException {
        if (Files.exists(from)) {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        }
    }
}
