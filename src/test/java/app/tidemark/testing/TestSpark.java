package app.tidemark.testing;

import app.tidemark.changes.Changes;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Connection;
import app.tidemark.model.EngineSettings;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.Stored;
import app.tidemark.source.Sources;
import app.tidemark.storage.Scratch;
import app.tidemark.storage.remote.Connections;
import app.tidemark.storage.remote.Keychain;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** The one Spark that all tests share, since starting it takes longer than most of them. */
public final class TestSpark {
    public static final Scratch SCRATCH =
            new Scratch(Path.of("target", "test-scratch").toAbsolutePath());
    public static final Engine ENGINE = engine(Map.of());
    public static final Changes CHANGES = new Changes(ENGINE, SCRATCH);

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(SCRATCH::close));
    }

    private TestSpark() {}

    /** With no saved connection, no keychain and the default settings. */
    public static Engine engine(Map<String, String> environment) {
        return new Engine(
                SCRATCH,
                new Connections(
                        Stored.inMemory(Connection.All.NONE),
                        Keychain.none(),
                        environment,
                        SCRATCH.newFolder("copies")),
                Stored.inMemory(EngineSettings.DEFAULT));
    }

    public static SparkSession spark() {
        return ENGINE.session(new Cancellation());
    }

    /** A session that generates code, as the app does. The shared one interprets, which is quicker for all but large tables. */
    public static SparkSession compiling() {
        SparkSession spark = spark().newSession();
        spark.conf().set("spark.sql.codegen.factoryMode", "FALLBACK");
        spark.conf().set("spark.sql.codegen.wholeStage", true);
        return spark;
    }

    public static Sources noSources() {
        return new Sources(Stored.inMemory(SourceConnection.All.NONE), Keychain.none());
    }
}
