package app.tidemark.testing;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Waits for a condition instead of sleeping. */
public final class Waiting {
    private Waiting() {}

    public static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(Long.getLong("patience", 120)))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .dontCatchUncaughtExceptions()
                .untilAsserted(assertion);
    }
}
