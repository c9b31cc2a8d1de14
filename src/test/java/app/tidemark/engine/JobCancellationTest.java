package app.tidemark.engine;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.testing.TestSpark;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("It counts Spark's jobs")
class JobCancellationTest {
    @Test
    void cancellingStopsSparksJobs() {
        Cancellation cancellation = new Cancellation();
        CompletableFuture<Object> endless = CompletableFuture.supplyAsync(() -> TestSpark.ENGINE.call(
                cancellation,
                spark -> spark.sql("SELECT max(hash(id)) FROM range(9000000000000)")
                        .collect()));
        IntSupplier jobs =
                () -> TestSpark.spark().sparkContext().statusTracker().getActiveJobIds().length;
        eventually(() -> assertThat(jobs.getAsInt()).isPositive());
        cancellation.cancel();
        assertThatThrownBy(endless::join).hasRootCauseInstanceOf(CancellationException.class);
        eventually(() -> assertThat(jobs.getAsInt()).isZero());
    }
}
