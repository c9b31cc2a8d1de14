package app.tidemark.storage;

import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;

/**
 * What a listing says of a file or a folder.
 *
 * @param tag changes with the file's content
 */
public record FileStat(boolean isDirectory, long size, long modified, String tag) implements BasicFileAttributes {
    public static FileStat of(FileStatus status) {
        String tag = status instanceof EtagSource source ? Objects.requireNonNullElse(source.getEtag(), "") : "";
        return new FileStat(
                status.isDirectory(), status.getLen(), status.getModificationTime(), tag.replaceAll("\\W", ""));
    }

    @Override
    public FileTime lastModifiedTime() {
        return FileTime.fromMillis(modified);
    }

    @Override
    public FileTime lastAccessTime() {
        return lastModifiedTime();
    }

    @Override
    public FileTime creationTime() {
        return lastModifiedTime();
    }

    @Override
    public boolean isRegularFile() {
        return !isDirectory;
    }

    @Override
    public boolean isSymbolicLink() {
        return false;
    }

    @Override
    public boolean isOther() {
        return false;
    }

    @Override
    public Object fileKey() {
        return tag;
    }
}
