package app.tidemark.storage.s3;

import app.tidemark.i18n.Text;
import app.tidemark.storage.remote.StoreConnector;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.S3AFileStatus;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.impl.AWSClientConfig;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Adapts Hadoop's S3A file system. */
final class S3Connector implements StoreConnector {
    @Override
    public FileSystem newFileSystem(URI bucket) {
        // Tidemark never contacts the instance metadata service. This also stops an AWS profile from doing so.
        System.setProperty("aws.disableEc2Metadata", "true");
        // The connector raises any shorter timeout to 15 seconds.
        AWSClientConfig.setMinimumOperationDuration(Duration.ofSeconds(1));
        return new S3AFileSystem();
    }

    @Override
    public Optional<FileStatus> findFile(FileSystem files, Path path) {
        return firstObject(files, keyOf(path)).filter(found -> found.getPath().equals(path));
    }

    @Override
    public boolean hasEntries(FileSystem files, Path folder) {
        return firstObject(files, folder.isRoot() ? "" : keyOf(folder) + "/").isPresent();
    }

    @Override
    public Optional<OutputStream> createIfAbsent(FileSystem files, Path path) {
        return ConditionalCommitStream.COMMIT.matcher(path.toUri().getPath()).matches()
                ? Optional.of(new ConditionalCommitStream(files, path))
                : Optional.empty();
    }

    @Override
    public Optional<Call<String>> writeTest() {
        return Optional.of((files, folder) -> Text.of(
                ConditionalCommitStream.isSupported(files, folder)
                        ? "connection.writes.s3.safe"
                        : "connection.writes.s3.unsafe"));
    }

    @Override
    public boolean hasFlatListing() {
        return true;
    }

    @Override
    public String errorCodeOf(Throwable cause) {
        return cause instanceof AwsServiceException error && error.awsErrorDetails() != null
                ? String.valueOf(error.awsErrorDetails().errorCode())
                : "";
    }

    private static String keyOf(Path path) {
        return path.toUri().getPath().substring(1);
    }

    /**
     * The first object whose key starts with some text, by one listing. The connector's own look-up takes two requests to
     * find nothing, rounds times to the second where Delta's listing does not, and gets no reason with a refusal.
     */
    private static Optional<FileStatus> firstObject(FileSystem connector, String prefix) {
        S3AFileSystem files = (S3AFileSystem) connector;
        List<S3Object> found = files.getS3AInternals()
                .getAmazonS3Client("one listing")
                .listObjectsV2(request ->
                        request.bucket(files.getBucket()).prefix(prefix).maxKeys(1))
                .contents();
        return found.stream().findFirst().map(object -> {
            Path path = new Path("s3a", files.getBucket(), "/" + object.key());
            return new S3AFileStatus(
                    object.size(), object.lastModified().toEpochMilli(), path, 0, "", object.eTag(), null);
        });
    }

    /** The connector's own delete would leave a marker for a folder that it empties. */
    static void delete(FileSystem connector, Path object) {
        S3AFileSystem files = (S3AFileSystem) connector;
        files.getS3AInternals()
                .getAmazonS3Client("one delete")
                .deleteObject(request -> request.bucket(files.getBucket()).key(files.pathToKey(object)));
    }
}
