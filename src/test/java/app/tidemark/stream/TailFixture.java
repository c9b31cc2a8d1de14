package app.tidemark.stream;

import app.tidemark.model.VersionSpec;
import app.tidemark.stream.manager.TailManager;
import app.tidemark.tail.Destination;
import app.tidemark.tail.TailSettings;
import app.tidemark.tail.TailStart;
import app.tidemark.testing.TailRecorder;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base class of the tests that tail a Delta table. */
abstract class TailFixture {
    static final TailSettings FAST = TailSettings.DEFAULT.withTrigger(100);

    @TempDir
    Path root;

    TailManager tails;
    TailRecorder recorder = new TailRecorder();

    @BeforeEach
    void openTails() {
        tails = new TailManager(TestSpark.ENGINE, TestSpark.SCRATCH, root.resolve("managed"));
    }

    @AfterEach
    void stopTails() {
        tails.close();
    }

    static TailStart from(long version) {
        return new TailStart.At(new VersionSpec.Version(version));
    }

    Path checkpoint() {
        return root.resolve("checkpoint");
    }

    Tail open(TestTable table, TailStart start, TailSettings settings, Destination destination) {
        return tails.open(
                new TailRequest<>(
                        table.log(),
                        Optional.ofNullable(start),
                        destination,
                        settings,
                        new TailRequest.CheckpointLocation.UserFolder(checkpoint())),
                recorder);
    }

    Tail open(TestTable table, TailStart start, TailSettings settings) {
        return open(table, start, settings, Destination.SCREEN);
    }
}
