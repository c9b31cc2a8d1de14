package app.tidemark.testing;

import app.tidemark.stream.Tail;
import app.tidemark.tail.TailSettings;
import java.util.Random;

/** Uses a tail's buttons and sliders at random, as an impatient user would. */
public final class RandomControls {
    private RandomControls() {}

    /** Pauses, steps, runs or changes the settings, and then lets a random time pass. */
    public static void use(Tail tail, Random random, long maxBytes) throws InterruptedException {
        switch (random.nextInt(6)) {
            case 0 -> tail.pause();
            case 1 -> tail.step();
            case 2, 3 -> tail.run();
            default ->
                tail.configure(new TailSettings(
                        100 + random.nextInt(400), 1 + random.nextInt(4), maxBytes, random.nextInt(4) - 1));
        }
        // This only chooses the moment of the next action. No assertion depends on it.
        Thread.sleep(random.nextInt(600));
    }
}
