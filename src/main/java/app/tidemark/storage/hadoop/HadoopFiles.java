package app.tidemark.storage.hadoop;

import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Connects Hadoop, and so Spark and Delta, to Tidemark's file systems. */
public final class HadoopFiles {
    public static final Map<String, String> SETTINGS = Map.of(
            "fs.file.impl", NioFileSystem.class.getName(),
            "fs.AbstractFileSystem.file.impl", NioFileContext.class.getName());

    private HadoopFiles() {}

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
