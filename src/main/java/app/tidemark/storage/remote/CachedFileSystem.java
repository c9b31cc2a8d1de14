package app.tidemark.storage.remote;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;

/**
 * Holds Hadoop's own connector for one config. Hadoop keeps one file system for each bucket, whatever its credentials, so
 * these are kept under a scheme of their own and a digest of their settings.
 */
public final class CachedFileSystem extends FilterFileSystem {
    private static final String SCHEME = "tidemark-connector";

    static FileSystem of(BucketConfig config) throws IOException {
        Configuration carrier = new Configuration(false);
        carrier.setClassLoader(CachedFileSystem.class.getClassLoader());
        carrier.set("fs." + SCHEME + ".impl", CachedFileSystem.class.getName());
        // A tail that is being stopped still needs it while the process ends.
        carrier.setBoolean("fs.automatic.close", false);
        BucketConfig.put(List.of(config), carrier);
        return ((CachedFileSystem) FileSystem.get(URI.create(SCHEME + "://" + config.digest()), carrier))
                .getRawFileSystem();
    }

    @Override
    public void initialize(URI name, Configuration carrier) throws IOException {
        BucketConfig config = BucketConfig.allIn(carrier).get(0);
        Configuration configuration = new Configuration();
        configuration.setClassLoader(CachedFileSystem.class.getClassLoader());
        config.settings().forEach(configuration::set);
        URI bucket = URI.create(config.connectorUri());
        fs = config.address().store().connector().newFileSystem(bucket);
        fs.initialize(bucket, configuration);
    }
}
