package app.tidemark.storage.azure;

import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem;
import org.apache.hadoop.fs.azurebfs.constants.FSOperationType;
import org.apache.hadoop.fs.azurebfs.services.AbfsBlobClient;
import org.apache.hadoop.fs.azurebfs.services.VersionedFileStatus;
import org.apache.hadoop.fs.azurebfs.utils.TracingContext;
import org.apache.hadoop.fs.azurebfs.utils.TracingHeaderFormat;
import org.apache.hadoop.fs.permission.FsPermission;

/** What is done with Hadoop's Azure connector beyond its file system interface. */
public final class AzureConnector {
    private AzureConnector() {}

    /** Without a hierarchical namespace, the connector's own look-up writes a marker for any folder that lacks one. */
    public static FileStatus status(FileSystem connector, Path path) throws IOException {
        boolean folder = !path.isRoot()
                && ((AzureBlobFileSystem) connector).getAbfsStore().getClient() instanceof AbfsBlobClient blobs
                && blobs.isNonEmptyDirectory(
                        path.toUri().getPath(),
                        new TracingContext(
                                "", "", FSOperationType.GET_FILESTATUS, TracingHeaderFormat.ALL_ID_FORMAT, null));
        return folder ? new FileStatus(0, true, 1, 0, 0, path) : connector.getFileStatus(path);
    }

    /** What the connector would otherwise ask for before it opens a file. */
    public static FileStatus known(Path path, long length, String tag) {
        return new VersionedFileStatus(
                "", "", FsPermission.getFileDefault(), false, length, false, 1, 0, 0, path, tag, null);
    }
}
