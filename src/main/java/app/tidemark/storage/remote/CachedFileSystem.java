package app.tidemark.storage.remote;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;

/**
 * Caches Hadoop's connector for one {@link BucketConfig}. Hadoop caches one file system for each bucket, whatever its
 * credentials, so these are cached under a separate scheme and a hash of their settings.
 */
public final class CachedFileSystem extends FilterFileSystem {
    private static final String SCHEME = "tidemark-connector";

    static FileSystem of(BucketConfig config) throws IOException {
        Configuration cacheConfig = new Configuration(false);
        cacheConfig.setClassLoader(CachedFileSystem.class.getClassLoader());
        cacheConfig.set("fs." + SCHEME + ".impl", CachedFileSystem.class.getName());
        // A tail that is being stopped still needs it while the process ends.
        cacheConfig.setBoolean("fs.automatic.close", false);
        BucketConfig.put(List.of(config), cacheConfig);
        return ((CachedFileSystem) FileSystem.get(URI.create(SCHEME + "://" + config.digest()), cacheConfig))
                .getRawFileSystem();
    }

    @Override
    public void initialize(URI name, Configuration cacheConfig) throws IOException {
        BucketConfig config = BucketConfig.allIn(cacheConfig).get(0);
        Configuration configuration = new Configuration();
        configuration.setClassLoader(CachedFileSystem.class.getClassLoader());
        config.settings().forEach(configuration::set);
        URI bucket = URI.create(config.connectorUri());
        fs = config.address().store().connector().newFileSystem(bucket);
        fs.initialize(bucket, configuration);
    }
}
