package app.tidemark.storage.s3;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.S3AFileStatus;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.impl.AWSClientConfig;
import software.amazon.awssdk.services.s3.model.S3Object;

/** What is done with Hadoop's S3 connector beyond its file system interface. */
public final class S3Connector {
    private S3Connector() {}

    public static FileSystem newFileSystem() {
        // No route asks the instance metadata address. This also stops an AWS profile that would.
        System.setProperty("aws.disableEc2Metadata", "true");
        // The connector raises any shorter timeout to 15 seconds.
        AWSClientConfig.setMinimumOperationDuration(Duration.ofSeconds(1));
        return new S3AFileSystem();
    }

    /**
     * The first object whose key starts with some text, by one listing. The connector's own look-up takes two requests to
     * find nothing, rounds times to the second where Delta's listing does not, and gets no reason with a refusal.
     */
    public static Optional<FileStatus> first(FileSystem connector, String prefix) {
        S3AFileSystem files = (S3AFileSystem) connector;
        List<S3Object> found = files.getS3AInternals()
                .getAmazonS3Client("one listing")
                .listObjectsV2(request ->
                        request.bucket(files.getBucket()).prefix(prefix).maxKeys(1))
                .contents();
        return found.stream()
                .findFirst()
                .map(object -> new S3AFileStatus(
                        object.size(),
                        object.lastModified().toEpochMilli(),
                        new Path("s3a", files.getBucket(), "/" + object.key()),
                        0,
                        "",
                        object.eTag(),
                        null));
    }

    /** The connector's own delete would leave a marker for a folder that it empties. */
    public static void delete(FileSystem connector, Path object) {
        S3AFileSystem files = (S3AFileSystem) connector;
        files.getS3AInternals()
                .getAmazonS3Client("one delete")
                .deleteObject(request -> request.bucket(files.getBucket()).key(files.pathToKey(object)));
    }
}
