package app.tidemark.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Sends a cluster's executors the jars that they need from this program. */
public final class ExecutorJars {
    /** Spark's own libraries, those that only the driver uses, and those that a source {@link #ship ships} itself. */
    private static final Pattern NOT_NEEDED =
            Pattern.compile("(spark|scala|netty(?!-nio-client)|log4j|jersey|javafx|controlsfx|atlantafx|ikonli"
                    + "|richtextfx|flowless|reactfx|undofx|wellbehavedfx|picocli|jna|credential-secure-storage"
                    + "|kafka|mssql|azure-(cosmos|core|json|xml)|reactor|micrometer|LatencyUtils)(-.*)?");

    private ExecutorJars() {}

    static Path applicationJar() {
        try {
            CodeSource source = ExecutorJars.class.getProtectionDomain().getCodeSource();
            return Path.of(source.getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Sends the libraries of which an executor's class path has no version. */
    static void shipMissing(SparkSession spark, List<String> classPath) {
        Set<String> theirs = classPath.stream().map(ExecutorJars::libraryName).collect(Collectors.toSet());
        addLibraries(
                spark,
                name -> !theirs.contains(name) && !NOT_NEEDED.matcher(name).matches());
    }

    /** Sends the named libraries, if Spark runs on a cluster. A name has no version. */
    public static void ship(SparkSession spark, String... names) {
        if (!spark.sparkContext().isLocal()) {
            addLibraries(spark, List.of(names)::contains);
        }
    }

    private static void addLibraries(SparkSession spark, Predicate<String> wanted) {
        try (JarFile jar = new JarFile(applicationJar().toFile())) {
            String classPath = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            Stream.of(classPath.split(" ", -1))
                    .filter(name -> wanted.test(libraryName(name)))
                    .map(name -> Path.of(applicationJar().toUri().resolve(name)))
                    .forEach(file -> spark.sparkContext().addJar(file.toUri().toString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String libraryName(String jar) {
        return jar.replaceFirst(".*[/\\\\]", "").replaceFirst("-\\d.*", "");
    }
}
