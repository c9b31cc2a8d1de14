package app.tidemark.stream.batch;

import app.tidemark.i18n.Text;
import app.tidemark.text.Quantities;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Sizes sub-batches so that one takes a tenth of the free heap, and less while the processors are busy. */
public record SubBatchSizer(long rowBytes, long freeHeap, double cpuLoad) {
    private static final int MIN_ROWS = 100;
    private static final int MAX_ROWS = 1_000_000;
    /** A decoded row takes several times its binary size. */
    private static final int EXPANSION = 4;

    public static SubBatchSizer measure(Batch batch) {
        Runtime runtime = Runtime.getRuntime();
        double load =
                ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean os ? os.getCpuLoad() : 0;
        return new SubBatchSizer(
                Math.max(1, batch.store().bytes() / Math.max(1, batch.counts().rows())),
                runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory(),
                load > 0 ? load : 0);
    }

    public int rows() {
        double rows = freeHeap / 10.0 / (rowBytes * EXPANSION) * (1 - 0.75 * cpuLoad);
        return new BigDecimal(Math.max(MIN_ROWS, Math.min(MAX_ROWS, rows)))
                .round(new MathContext(2, RoundingMode.DOWN))
                .intValue();
    }

    public String inWords() {
        return Text.of(
                "subBatch.auto", rows(), Quantities.formatBytes(rowBytes), Quantities.formatBytes(freeHeap), cpuLoad);
    }
}
