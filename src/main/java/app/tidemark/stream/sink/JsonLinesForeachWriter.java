package app.tidemark.stream.sink;

import static java.util.Objects.requireNonNull;

import app.tidemark.log.TableLog;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ChangeType;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import app.tidemark.storage.DriveIdentity;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.TableRef;
import app.tidemark.stream.batch.InternalRows;
import app.tidemark.stream.checkpoint.SparkCheckpoint;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.tail.DeltaOffset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.ForeachWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes JSON Lines files from Spark's tasks, row by row and without a SparkSession. At least once. */
public final class JsonLinesForeachWriter extends ForeachWriter<Row> {
    private static final long serialVersionUID = 1;

    private final String table;
    private final String checkpointFolder;
    private final String folder;
    private final DriveIdentity drive;
    private final StructType type;
    private final long firstBatch;
    /** The last version that was known to be streamable when the query started. */
    private final long lastStreamableVersion;

    private final int rowsPerFlush;
    private transient @Nullable Opened opened;

    private record Opened(JsonLinesFile file, Schema schema, Function<Row, List<@Nullable Object>> values) {}

    /** @param type the table's columns, and then the three feed columns */
    public JsonLinesForeachWriter(
            TailCheckpoint<DeltaOffset> checkpoint, Timeline timeline, StructType type, int rowsPerFlush) {
        this.firstBatch = checkpoint.currentOrNewQuery().firstBatch();
        this.table = timeline.location().toString();
        this.checkpointFolder = checkpoint.folder().toString();
        this.folder = checkpoint.state().destination().path();
        this.drive = checkpoint.state().target().drive();
        this.type = type;
        this.lastStreamableVersion = timeline.latest().version();
        this.rowsPerFlush = rowsPerFlush;
    }

    @Override
    public boolean open(long partitionId, long epochId) {
        requireSameDefinition(epochId);
        Schema schema = new Schema(Stream.of(type.fields())
                .limit(type.size() - 3)
                .map(field ->
                        new Field(field.name(), ColumnType.of(field.dataType().sql())))
                .toList());

        JsonLinesFile file = new JsonLinesFile(Path.of(folder), drive, firstBatch + epochId, partitionId, rowsPerFlush);
        opened = new Opened(file, schema, InternalRows.valueReader(type, schema.size()));
        return true;
    }

    /** Fails so that batch queries take over: Delta reports a version with the feed off as inserts and deletes. */
    private void requireSameDefinition(long epochId) {
        SparkCheckpoint offsets = new SparkCheckpoint(new LocalPath(Path.of(checkpointFolder)));
        TableLog log = new TableLog(TableRef.local(Path.of(table)));
        long batchStart = epochId == 0 ? 0 : offsets.end(epochId - 1).version();
        long from = Math.max(lastStreamableVersion + 1, batchStart);
        if (LongStream.rangeClosed(from, offsets.end(epochId).lastVersionRead()).anyMatch(log::redefinesTable)) {
            throw new IllegalStateException("The table's definition changes within batch " + epochId);
        }
    }

    @Override
    public void process(Row row) {
        Opened now = requireNonNull(opened);
        List<@Nullable Object> values = now.values().apply(row);
        int columns = now.schema().size();
        long version = row.getLong(columns + 1);
        ChangeType kind = ChangeType.of(String.valueOf(row.getString(columns)), version, table);
        now.file().add(new ChangeRow(kind, version, row.getInstant(columns + 2), now.schema(), values, false));
    }

    @Override
    public void close(@Nullable Throwable error) {
        if (opened != null) {
            try (JsonLinesFile file = opened.file()) {
                // After an error the batch runs again, so publishing these rows would only add duplicates.
                if (error == null) {
                    file.publish();
                }
            }
        }
    }
}
