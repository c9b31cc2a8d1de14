package app.tidemark.storage.s3;

import app.tidemark.storage.TableRef;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/**
 * Publishes a commit on S3 with {@code If-None-Match: *}, so that the server refuses it if the version is taken.
 * Delta's own log store checks first and uploads afterwards, and so overwrites a commit that lands in between. Closing
 * uploads what was written.
 */
final class ConditionalCommitStream extends ByteArrayOutputStream {
    static final Pattern COMMIT = Pattern.compile(".*/" + TableRef.LOG_FOLDER + "/\\d{20}\\.json");
    private static final int CONFLICT = 409;
    private static final int PRECONDITION_FAILED = 412;
    private static final int NOT_IMPLEMENTED = 501;

    private final FileSystem connector;
    private final Path path;
    private boolean closed;

    ConditionalCommitStream(FileSystem connector, Path path) {
        this.connector = connector;
        this.path = path;
    }

    /** Finds out whether a server refuses to overwrite, by creating an empty object in a folder twice. It is deleted again. */
    static boolean isSupported(FileSystem connector, Path folder) throws IOException {
        Path probe = new Path(folder, ".tidemark-probe-" + UUID.randomUUID());
        try {
            upload(connector, probe, new byte[0], true);
            upload(connector, probe, new byte[0], true);
            return false;
        } catch (IOException e) {
            if (statusOf(e) != PRECONDITION_FAILED && !isUnsupported(e, connector, probe)) {
                throw e;
            }
            return statusOf(e) == PRECONDITION_FAILED;
        } finally {
            S3Connector.delete(connector, probe);
        }
    }

    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try {
            upload(connector, path, toByteArray(), true);
        } catch (IOException e) {
            if (isUnsupported(e, connector, path)) {
                upload(connector, path, toByteArray(), false);
            } else if (statusOf(e) != PRECONDITION_FAILED && statusOf(e) != CONFLICT) {
                throw e;
            } else if (!isOwnCommit()) {
                // Delta reads the winner's commit, checks for a conflict, and tries the next version.
                throw new FileAlreadyExistsException(path.getName());
            }
        }
    }

    /**
     * Whether the existing object is this commit, as when a request is retried after a lost response. Every commit
     * contains a unique id.
     */
    private boolean isOwnCommit() throws IOException {
        try (InputStream in = connector.open(path)) {
            return Arrays.equals(in.readNBytes(size() + 1), toByteArray());
        } catch (FileNotFoundException e) {
            return false;
        }
    }

    private static void upload(FileSystem connector, Path path, byte[] content, boolean onlyIfAbsent)
            throws IOException {
        FSDataOutputStreamBuilder<?, ?> builder = connector.createFile(path);
        if (onlyIfAbsent) {
            builder.must(Options.CreateFileOptionKeys.FS_OPTION_CREATE_CONDITIONAL_OVERWRITE, true);
        }
        try (OutputStream out = builder.overwrite(onlyIfAbsent).build()) {
            out.write(content);
        }
    }

    /** Whether the server lacks conditional writes, or the user has switched them off in the connector. */
    private static boolean isUnsupported(IOException failure, FileSystem connector, Path path) throws IOException {
        return statusOf(failure) == NOT_IMPLEMENTED
                || !connector.hasPathCapability(
                        path, Options.CreateFileOptionKeys.FS_OPTION_CREATE_CONDITIONAL_OVERWRITE);
    }

    private static int statusOf(IOException failure) {
        AwsServiceException response = ExceptionUtils.throwableOfType(failure, AwsServiceException.class);
        if (response == null) {
            return 0;
        }
        // The end of a multipart upload reports its failure inside a response with status 200.
        AwsErrorDetails details = response.awsErrorDetails();
        boolean taken = details != null && "PreconditionFailed".equals(details.errorCode());
        return taken ? PRECONDITION_FAILED : response.statusCode();
    }
}
