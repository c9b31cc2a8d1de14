package app.tidemark.storage.azure;

import app.tidemark.storage.FileStat;
import app.tidemark.storage.remote.StoreConnector;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem;
import org.apache.hadoop.fs.azurebfs.SecureAzureBlobFileSystem;
import org.apache.hadoop.fs.azurebfs.constants.FSOperationType;
import org.apache.hadoop.fs.azurebfs.services.AbfsBlobClient;
import org.apache.hadoop.fs.azurebfs.services.VersionedFileStatus;
import org.apache.hadoop.fs.azurebfs.utils.TracingContext;
import org.apache.hadoop.fs.azurebfs.utils.TracingHeaderFormat;
import org.apache.hadoop.fs.permission.FsPermission;

/** Adapts Hadoop's ABFS file system. */
final class AzureConnector implements StoreConnector {
    @Override
    public FileSystem newFileSystem(URI bucket) {
        return bucket.getScheme().equals("abfss") ? new SecureAzureBlobFileSystem() : new AzureBlobFileSystem();
    }

    /** Without a hierarchical namespace, ABFS's own look-up writes a marker for any folder that lacks one. */
    @Override
    public FileStatus status(FileSystem files, Path path) throws IOException {
        boolean folder = !path.isRoot()
                && ((AzureBlobFileSystem) files).getAbfsStore().getClient() instanceof AbfsBlobClient blobs
                && blobs.isNonEmptyDirectory(
                        path.toUri().getPath(),
                        new TracingContext(
                                "", "", FSOperationType.GET_FILESTATUS, TracingHeaderFormat.ALL_ID_FORMAT, null));
        return folder ? new FileStatus(0, true, 1, 0, 0, path) : files.getFileStatus(path);
    }

    @Override
    public FutureDataInputStreamBuilder withStat(FutureDataInputStreamBuilder opening, Path path, FileStat stat) {
        // Without an ETag, the connector must ask for one itself.
        return stat.tag().isEmpty()
                ? opening
                : opening.withFileStatus(new VersionedFileStatus(
                        "",
                        "",
                        FsPermission.getFileDefault(),
                        false,
                        stat.size(),
                        false,
                        1,
                        0,
                        0,
                        path,
                        stat.tag(),
                        null));
    }
}
