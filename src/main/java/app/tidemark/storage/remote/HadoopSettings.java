package app.tidemark.storage.remote;

import app.tidemark.storage.hadoop.NioFileContext;
import app.tidemark.storage.hadoop.NioFileSystem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Connects Hadoop, and so Spark and Delta, to Tidemark's file systems. */
public final class HadoopSettings {
    /** A table's log can name a file at any address. The local file system rejects network ones without a request. */
    private static final List<String> LOCAL_SCHEMES =
            List.of("file", "hdfs", "webhdfs", "swebhdfs", "http", "https", "ftp", "sftp", "wasb", "wasbs");

    public static final Map<String, String> SETTINGS = settings();

    private HadoopSettings() {}

    private static Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        for (String scheme : LOCAL_SCHEMES) {
            settings.put("fs." + scheme + ".impl", NioFileSystem.class.getName());
            settings.put("fs.AbstractFileSystem." + scheme + ".impl", NioFileContext.class.getName());
        }
        for (StoreProvider store : StoreProvider.all()) {
            for (String scheme : store.descriptor().hadoopSchemes()) {
                settings.put("fs." + scheme + ".impl", ObjectStoreFileSystem.class.getName());
                settings.put("fs.AbstractFileSystem." + scheme + ".impl", ObjectStoreFileContext.class.getName());
                // Each new instance reads the current connections. The connectors behind them are cached.
                settings.put("fs." + scheme + ".impl.disable.cache", "true");
            }
        }
        return Map.copyOf(settings);
    }

    public static Configuration configuration() {
        Configuration configuration = new Configuration();
        SETTINGS.forEach(configuration::set);
        return configuration;
    }
}
