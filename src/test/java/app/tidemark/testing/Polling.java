package app.tidemark.testing;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Waits for a condition instead of sleeping. */
public final class Polling {
    private Polling() {}

    public static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(Long.getLong("patience", 300)))
                .pollDelay(Duration.ZERO)
                // Ever less often, so that a long wait leaves the processor to the work that it waits for.
                .pollInterval((count, previous) -> Duration.ofMillis(Math.min(10L * count, 200)))
                .dontCatchUncaughtExceptions()
                .untilAsserted(assertion);
    }
}
