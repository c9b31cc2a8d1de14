package app.tidemark.storage.remote;

import app.tidemark.storage.s3.S3Connector;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem;
import org.apache.hadoop.fs.azurebfs.SecureAzureBlobFileSystem;

/**
 * Holds Hadoop's own connector for one route. Hadoop keeps one file system for each bucket, whatever its credentials, so
 * these are kept under a scheme of their own and a digest of their settings.
 */
public final class CachedFileSystem extends FilterFileSystem {
    private static final String SCHEME = "tidemark-connector";

    static FileSystem of(BucketConfig route) throws IOException {
        Configuration carrier = new Configuration(false);
        carrier.setClassLoader(CachedFileSystem.class.getClassLoader());
        carrier.set("fs." + SCHEME + ".impl", CachedFileSystem.class.getName());
        // A tail that is being stopped still needs it while the process ends.
        carrier.setBoolean("fs.automatic.close", false);
        BucketConfig.put(List.of(route), carrier);
        return ((CachedFileSystem) FileSystem.get(URI.create(SCHEME + "://" + route.digest()), carrier))
                .getRawFileSystem();
    }

    @Override
    public void initialize(URI name, Configuration carrier) throws IOException {
        BucketConfig route = BucketConfig.allIn(carrier).get(0);
        Configuration configuration = new Configuration();
        configuration.setClassLoader(CachedFileSystem.class.getClassLoader());
        route.settings().forEach(configuration::set);
        URI bucket = URI.create(route.connectorUri());
        fs = switch (bucket.getScheme()) {
            case "abfss" -> new SecureAzureBlobFileSystem();
            case "abfs" -> new AzureBlobFileSystem();
            default -> S3Connector.newFileSystem();
        };
        fs.initialize(bucket, configuration);
    }
}
