package app.tidemark.storage.remote;

import app.tidemark.storage.FileStat;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.fs.Path;

/** Creates Hadoop's file system for one kind of store, and overrides the requests that it makes badly or too slowly. */
public interface StoreConnector {
    /** A request to a file system that this connector created. */
    interface Call<T> {
        T send(FileSystem files, Path path) throws IOException;
    }

    /** The file system for a {@link BucketConfig#connectorUri}, not yet initialized. */
    FileSystem newFileSystem(URI bucket);

    default FileStatus status(FileSystem files, Path path) throws IOException {
        return files.getFileStatus(path);
    }

    /** A file's status as a listing would give it, in one request. */
    default Optional<FileStatus> findFile(FileSystem files, Path path) throws IOException {
        return Optional.of(files.getFileStatus(path));
    }

    /** Whether a folder has anything in it. If it fails, the exception has the server's reason. */
    default boolean hasEntries(FileSystem files, Path folder) throws IOException {
        return files.listStatusIterator(folder).hasNext();
    }

    /** Adds whatever the file system would otherwise request before it opens a file. */
    default FutureDataInputStreamBuilder withStat(FutureDataInputStreamBuilder opening, Path path, FileStat stat) {
        return opening;
    }

    /** A stream that creates a file only if it is absent, for a file where the file system's own does not guarantee that. */
    default Optional<OutputStream> createIfAbsent(FileSystem files, Path path) {
        return Optional.empty();
    }

    /** Tests in a folder whether concurrent commits are safe, and gives a sentence for the user. Empty if that is known. */
    default Optional<Call<String>> writeTest() {
        return Optional.empty();
    }

    /** Whether listing a whole tree takes fewer requests than listing each of its folders. */
    default boolean hasFlatListing() {
        return false;
    }

    /** The server's error code, if an exception has one that is not in its message. Otherwise "". */
    default String errorCodeOf(Throwable cause) {
        return "";
    }
}
