package app.tidemark.snippet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.testing.TestSpark;
import app.tidemark.text.Tokenizer;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs a snippet as someone who pasted it would, in a session with Spark's usual settings for paths. */
public final class SnippetRunner {
    private SnippetRunner() {}

    static SparkSession session() {
        SparkSession spark = TestSpark.spark().newSession();
        spark.conf().set("spark.sql.variable.substitute", true);
        spark.conf().set("spark.databricks.delta.timeTravel.resolveOnIdentifier.enabled", true);
        spark.conf().set("spark.databricks.delta.changeDataFeed.timestampOutOfRange.enabled", false);
        return spark;
    }

    static Dataset<Row> sql(Snippet snippet) {
        SparkSession spark = session();
        return Tokenizer.statements(snippet.render(Dialect.SQL)).stream()
                .map(spark::sql)
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    /** Compiles the code, runs it and returns one of its variables. The class goes where Spark's tasks can load it too. */
    @SuppressWarnings("unchecked")
    public static <T> T java(String code, String variable) throws Exception {
        String name = "Snippet" + UUID.randomUUID().toString().substring(0, 8);
        Path classes = Path.of(SnippetRunner.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Map<Boolean, String> parts =
                code.lines().collect(Collectors.partitioningBy(line -> line.startsWith("import "), joining("\n")));
        Path source = Files.writeString(
                Files.createDirectories(classes.resolve("pasted")).resolve(name + ".java"),
                "package pasted;\n" + parts.get(true) + "\npublic class " + name
                        + " { public static Object run(org.apache.spark.sql.SparkSession spark) throws Exception {\n"
                        + parts.get(false) + "\nreturn " + variable + "; } }");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        errors,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString());
        assertThat(status).as(errors.toString(UTF_8)).isZero();
        SparkSession spark = session();
        SparkSession.setActiveSession(spark);
        try {
            return (T) Class.forName("pasted." + name)
                    .getMethod("run", SparkSession.class)
                    .invoke(null, spark);
        } finally {
            SparkSession.setActiveSession(TestSpark.spark());
        }
    }
}
