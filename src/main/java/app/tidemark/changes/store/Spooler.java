package app.tidemark.changes.store;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import app.tidemark.engine.Sql;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeKind;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ChangeTally;
import app.tidemark.model.Schema;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.Scratch;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Runs a Spark query once, and puts its change rows in a {@link RowStore}. */
public final class Spooler {
    private final RowStore store;
    private final boolean reconstructed;
    private final Cancellation cancellation;

    public Spooler(RowStore store, boolean reconstructed, Cancellation cancellation) {
        this.store = store;
        this.reconstructed = reconstructed;
        this.cancellation = cancellation;
    }

    /**
     * @param rows the table's columns in any order, and the three feed columns
     * @return a block for each version that has rows, oldest first
     */
    public List<Block> spool(Dataset<Row> rows, Schema schema) {
        return spoolInOrder(inOrder(rows, schema), schema);
    }

    /** The schema's columns, and then the three feed columns. */
    public static Dataset<Row> inOrder(Dataset<Row> rows, Schema schema) {
        // Delta leaves columns of type void out of what it reads.
        Stream<Column> own = schema.fields().stream()
                .map(field -> field.type().equals("void") ? lit(null).as(field.name()) : col(Sql.name(field.name())));
        return rows.select(Stream.concat(own, ChangeRow.FEED_COLUMNS.stream().map(name -> col(name)))
                .toArray(Column[]::new));
    }

    /** For rows that already have the schema's columns first and the three feed columns last, under any names. */
    public List<Block> spoolInOrder(Dataset<Row> rows, Schema schema) {
        int layout = store.layoutId(schema, rows.schema().asNullable());
        Path folder = LocalFiles.writableFolder(store.folder().resolve("tasks-" + UUID.randomUUID()));
        try {
            SpoolTask task = new SpoolTask(folder.toString(), rows.schema());
            Map<Long, List<SpoolTask.Run>> byVersion =
                    rows.queryExecution().toRdd().toJavaRDD().mapPartitionsWithIndex(task, true).collect().stream()
                            .sorted(SpoolTask.Run.ORDER)
                            .collect(Collectors.groupingBy(SpoolTask.Run::version, TreeMap::new, Collectors.toList()));
            return byVersion.values().stream()
                    .map(runs -> block(task, runs, layout))
                    .toList();
        } finally {
            Scratch.discard(folder);
        }
    }

    private Block block(SpoolTask task, List<SpoolTask.Run> runs, int layout) {
        ChangeTally tally = new ChangeTally();
        Set<String> files = new LinkedHashSet<>();
        Entries entries = store.entries().write(out -> {
            for (SpoolTask.Run run : runs) {
                try (FileInputStream file = new FileInputStream(task.fileOf(run.task()))) {
                    file.skipNBytes(run.offset());
                    copy(
                            new DataInputStream(new BufferedInputStream(file)),
                            run,
                            files.add(run.source()),
                            layout,
                            tally,
                            out);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
        return new Block(runs.get(0).version(), entries, tally.counts(), List.copyOf(files), reconstructed);
    }

    private void copy(
            DataInputStream in, SpoolTask.Run run, boolean newFile, int layout, ChangeTally tally, Consumer<Entry> out)
            throws IOException {
        ChangeKind[] kinds = ChangeKind.values();
        byte[] cells = new byte[0];
        boolean opensFile = newFile;
        for (int length = in.readInt(); length > 0; length = in.readInt()) {
            cancellation.check();
            int kind = in.readByte();
            cells = length > cells.length ? new byte[length] : cells;
            in.readFully(cells, 0, length);
            long place = store.append(layout, kinds[kind], opensFile, reconstructed, cells, length);
            out.accept(Entry.of(place, kinds[kind], run.version()));
            tally.add(kinds[kind]);
            opensFile = false;
        }
    }
}
