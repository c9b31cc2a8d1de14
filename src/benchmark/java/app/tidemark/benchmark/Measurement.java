package app.tidemark.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** Reports each sample from a measured process as a line of standard output. */
final class Measurement {
    static final String PREFIX = "figure ";

    // Tidemark sends System.out to standard error.
    private static final PrintStream OUT = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

    private Measurement() {}

    static void report(String name, double value) {
        OUT.println(PREFIX + name + " " + value);
    }

    static void between(String name, long startNanos, long endNanos) {
        report(name, (endNanos - startNanos) / 1e6);
    }

    /** Reports the time since the benchmark started this process. */
    static void sinceLaunch(String name, long endNanos) {
        report(
                name,
                System.currentTimeMillis()
                        - (System.nanoTime() - endNanos) / 1e6
                        - Long.parseLong(System.getenv("LAUNCHED")));
    }

    static void time(String name, Runnable work) {
        long start = System.nanoTime();
        work.run();
        between(name, start, System.nanoTime());
    }
}
