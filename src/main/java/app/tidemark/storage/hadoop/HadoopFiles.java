package app.tidemark.storage.hadoop;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Connects Hadoop, and so Spark and Delta, to Tidemark's file systems. */
public final class HadoopFiles {
    private static final List<String> NETWORK_SCHEMES =
            List.of("hdfs", "webhdfs", "swebhdfs", "http", "https", "ftp", "sftp");

    public static final Map<String, String> SETTINGS = settings();

    private HadoopFiles() {}

    private static Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        settings.put("fs.file.impl", NioFileSystem.class.getName());
        settings.put("fs.AbstractFileSystem.file.impl", NioFileContext.class.getName());
        // A table's log can name a file at any address. The local file system refuses those without going there.
        NETWORK_SCHEMES.forEach(scheme -> settings.put("fs." + scheme + ".impl", NioFileSystem.class.getName()));
        return Map.copyOf(settings);
    }

    public static Configuration configuration() {
        Configuration configuration = new Configuration();
        SETTINGS.forEach(configuration::set);
        return configuration;
    }

    /** A path as Hadoop wants it in a string: with a scheme, and not escaped. */
    public static String nameOf(Path path) {
        return new org.apache.hadoop.fs.Path(path.toFile().toURI()).toString().replaceAll("(?<=[^:])/$", "");
    }
}
