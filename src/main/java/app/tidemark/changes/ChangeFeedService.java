package app.tidemark.changes;

import static org.apache.spark.sql.functions.col;

import app.tidemark.changes.export.ExportFile;
import app.tidemark.changes.export.OutputFormat;
import app.tidemark.changes.export.ParquetExport;
import app.tidemark.changes.export.TextExport;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.ScratchFolder;
import app.tidemark.storage.StoragePath;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The way in to everything that reads a table's rows. */
public final class ChangeFeedService {
    public static final int MAX_FILE_ROWS = 10_000;

    private final SparkEngine engine;
    private final ScratchFolder scratch;

    public ChangeFeedService(SparkEngine engine, ScratchFolder scratch) {
        this.engine = engine;
        this.scratch = scratch;
    }

    /** Loads what a first read needs, for a thread that has time while the window is being built. */
    public static void warmUp() {
        VersionReader.warmUp();
    }

    /** A loader for the versions of one table. The caller closes it. */
    public RangeLoader newLoader() {
        return new RangeLoader(engine, new RowStore(scratch));
    }

    /** Loads a range, hands its list to {@code use}, and then deletes its rows. */
    public void load(
            RangeLoader.Selection selection, ChangeQuery query, Cancellation cancellation, Consumer<ChangeList> use) {
        loadPart(selection, selection.range(), query, cancellation, use);
    }

    /**
     * The same in parts, oldest first, where the view allows that. The first rows then come early, and the disk never holds them all.
     * {@code use} is called at least once.
     */
    public void loadInParts(
            RangeLoader.Selection selection, ChangeQuery query, Cancellation cancellation, Consumer<ChangeList> use) {
        List<ReadSplit> splits = ReadSplit.plan(selection.timeline(), selection.range(), selection::wants);
        if (query.view() == ViewKind.NET || splits.isEmpty()) {
            load(selection, query, cancellation, use);
        } else {
            splits.forEach(split -> loadPart(selection, split.versions(), query, cancellation, use));
        }
    }

    private void loadPart(
            RangeLoader.Selection selection,
            VersionRange part,
            ChangeQuery query,
            Cancellation cancellation,
            Consumer<ChangeList> use) {
        try (RangeLoader loader = newLoader()) {
            use.accept(loader.load(selection, part, query, cancellation, RangeLoader.Listener.NONE));
        }
    }

    /** The table's rows at a version. The caller closes them. */
    public TableRows rowsAt(Timeline timeline, long version, String where, Cancellation cancellation) {
        return TableRows.read(engine, new RowStore(scratch), timeline, version, where, cancellation);
    }

    /** Runs a query, within {@link SparkEngine#call}. The caller closes its rows. */
    public TableRows rowsOf(Dataset<Row> query, Cancellation cancellation) {
        return TableRows.of(engine, new RowStore(scratch), query, cancellation);
    }

    /** The first rows of one Parquet file, with a change file's {@code _change_type} in front. The caller closes them. */
    public TableRows rowsIn(StoragePath parquet, Cancellation cancellation) {
        // A partition's folder may have a star or a bracket in its name, which is no pattern.
        return engine.call(cancellation, spark -> {
            engine.requireVisibleToExecutors(spark, parquet);
            Dataset<Row> rows = spark.read().option("__globPaths__", false).parquet(parquet.toHadoopString());
            Column[] kindFirst = Stream.of(rows.columns())
                    .sorted(Comparator.comparing(name -> !name.equals(ChangeRow.CHANGE_TYPE)
                            || !parquet.toString().contains("cdc-")))
                    .map(name -> col(SqlQuoting.identifier(name)))
                    .toArray(Column[]::new);
            return rowsOf(rows.select(kindFirst).limit(MAX_FILE_ROWS), cancellation);
        });
    }

    /** @param key the columns that identify the row, or none */
    public RowHistory historyOf(
            Timeline timeline, ChangeRow row, List<Field> key, boolean reconstruct, Cancellation cancellation) {
        try (RowStore store = new RowStore(scratch)) {
            return new RowHistoryReader(engine, store, timeline, key, reconstruct, cancellation).trace(row);
        }
    }

    /** Writes a list to a file, which appears whole or not at all. */
    public void export(ChangeList list, ExportFile target, Cancellation cancellation, LongConsumer rowsDone) {
        target.write(list.findings().gaps(), draft -> {
            if (target.format() == OutputFormat.PARQUET) {
                new ParquetExport(engine, list, target.withFeedColumns()).write(draft, cancellation, rowsDone);
            } else {
                TextExport.write(list, target, draft, cancellation, rowsDone);
            }
        });
    }
}
