package app.tidemark.testing;

import app.tidemark.changes.Changes;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.storage.Scratch;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** The one Spark that all tests share, since starting it takes longer than most of them. */
public final class TestSpark {
    public static final Scratch SCRATCH =
            new Scratch(Path.of("target", "test-scratch").toAbsolutePath());
    public static final Engine ENGINE = new Engine(SCRATCH);
    public static final Changes CHANGES = new Changes(ENGINE, SCRATCH);

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(SCRATCH::close));
    }

    private TestSpark() {}

    public static SparkSession spark() {
        return ENGINE.session(new Cancellation());
    }
}
