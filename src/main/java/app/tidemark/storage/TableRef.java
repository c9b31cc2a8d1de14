package app.tidemark.storage;

import java.nio.file.FileSystems;
import java.nio.file.Path;

/** The folder that holds a table's {@code _delta_log}, as an absolute path. */
public record TableRef(Path path) implements NamedFeed {
    public static final String LOG_FOLDER = "_delta_log";

    @Override
    public String name() {
        Path name = path.getFileName();
        return name == null ? path.toString() : name.toString();
    }

    /** Whether it is in object storage, where every look costs a request. */
    public boolean isRemote() {
        return !path.getFileSystem().equals(FileSystems.getDefault());
    }

    public Path logFolder() {
        return path.resolve(LOG_FOLDER);
    }

    public Path commitFile(long version) {
        return logFile(version, ".json");
    }

    public Path logFile(long version, String ending) {
        String digits = Long.toString(version);
        return logFolder().resolve("0".repeat(20 - digits.length()) + digits + ending);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
