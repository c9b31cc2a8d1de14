package app.tidemark.stream.batch;

import app.tidemark.changes.cluster.ChangeEncoder;
import app.tidemark.changes.cluster.ChangeEncoders;
import app.tidemark.changes.cluster.ClusterChanges;
import app.tidemark.changes.cluster.ClusterRows;
import app.tidemark.changes.cluster.LineSelector;
import app.tidemark.changes.cluster.VersionTotals;
import app.tidemark.changes.cluster.ViewJobs;
import app.tidemark.changes.pair.NetOptions;
import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.log.FeedFile;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.TailSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The rows of a large batch for a Delta sink. They go from the executors to the target, and never reach the driver. */
public final class ClusterBatch {
    private final OffsetRangeReader reader;
    private final ClusterRows rows;
    private final List<Long> writtenSizes = new ArrayList<>();

    /** A sub-batch, as a Dataset. */
    public record Part(long index, boolean last, Dataset<Row> rows) {}

    private ClusterBatch(OffsetRangeReader reader, List<ScanRequest> requests) {
        this.reader = reader;
        this.rows = scan(requests);
    }

    /** Empty if the batch is small enough to be fetched. */
    public static Optional<ClusterBatch> ifLarge(DeltaOffset from, DeltaOffset to, OffsetRangeReader reader) {
        long limit = reader.engine().settings().maxFetchBytes();
        List<ScanRequest> requests = limit == Long.MAX_VALUE ? List.of() : reader.requests(from, to);
        if (requests.stream()
                        .flatMap(request -> request.files().stream())
                        .mapToLong(FeedFile::bytes)
                        .sum()
                <= limit) {
            return Optional.empty();
        }
        return Optional.of(new ClusterBatch(reader, requests));
    }

    /** Runs a job that counts the rows of each version. */
    public List<CommitRows> count() {
        return run(spark -> rows.countByVersion(reader.store()));
    }

    private <T> T run(Function<SparkSession, T> job) {
        return reader.engine().call(reader.cancellation(), job);
    }

    private ClusterRows scan(List<ScanRequest> requests) {
        return run(spark -> {
            reader.engine()
                    .requireVisibleToExecutors(
                            spark, reader.timeline().location().logFolder());
            return new ClusterRows(spark, reader.timeline(), requests, reader.store());
        });
    }

    public List<ScanRequest> requests(DeltaOffset from, DeltaOffset to) {
        return reader.requests(from, to);
    }

    /**
     * The net change of some scans, in the order in which a local read of them gives it. The caller closes it.
     *
     * @param sorted false if the order does not matter
     */
    public ClusterChanges net(List<ScanRequest> requests, Schema schema, List<Field> key, boolean sorted) {
        ViewJobs jobs = new ViewJobs(reader.engine(), scan(requests), LineSelector.all(false));
        return run(spark -> jobs.net(NetOptions.of(schema, key), sorted));
    }

    /**
     * Cuts the batch into the same sub-batches as {@link SubBatch#split} would.
     *
     * @param convert turns a stored row into one of {@code type}
     */
    public void split(int limit, SparkSession session, StructType type, RowProjection convert, Consumer<Part> out) {
        if (limit == TailSettings.WHOLE) {
            out.accept(new Part(0, true, rows.toDataset(session, type, convert)));
            return;
        }
        ChangeEncoder encoder = new ChangeEncoders.EachRow(convert.plannedFor(rows.layouts()));
        try (ClusterChanges paired = run(spark -> new ViewJobs(reader.engine(), rows, LineSelector.all(true))
                .paired(PairingOptions.NONE, ViewKind.PAIRED, false))) {
            List<Long> starts = starts(paired, limit);
            for (int i = 0; i < starts.size() - 1; i++) {
                ClusterChanges.Slice part = paired.slice(starts.get(i), starts.get(i + 1) - starts.get(i));
                out.accept(new Part(i, i == starts.size() - 2, part.toDataset(session, type, encoder)));
            }
        }
    }

    /** The first line of each sub-batch, and then the number of lines. */
    private List<Long> starts(ClusterChanges paired, int limit) {
        List<Long> starts = new ArrayList<>(List.of(0L));
        long line = 0;
        long filled = 0;
        for (VersionTotals commit : paired.totals().values()) {
            long end = line + commit.shown();
            long firstUnpaired = end - commit.matching().unpaired();
            while (line < end) {
                long size = line == firstUnpaired ? end - line : paired.isPair(line) ? 2 : 1;
                if (TailSettings.isSubBatchFull(filled, size, limit)) {
                    starts.add(line);
                    noteWritten(filled);
                    filled = 0;
                }
                filled += size;
                line = line == firstUnpaired ? end : line + 1;
            }
        }
        starts.add(line);
        noteWritten(filled);
        return starts;
    }

    /** Records the number of rows in the next sub-batch. */
    public void noteWritten(long size) {
        writtenSizes.add(size);
    }

    /** The rows in each sub-batch that the sink has cut. */
    public List<Long> writtenSizes() {
        return List.copyOf(writtenSizes);
    }
}
