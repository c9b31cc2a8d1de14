package app.tidemark.stream.sink;

import app.tidemark.changes.cluster.ChangeEncoder;
import app.tidemark.changes.cluster.ClusterChanges;
import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.spark.BroadcastDatasetBuilder;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeSequence;
import app.tidemark.model.ViewKind;
import app.tidemark.stream.batch.ClusterBatch;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A batch's net change, with one action for each key, wherever its rows are. */
interface NetBatch extends AutoCloseable {
    long size();

    long duplicateKeys();

    /** Passes some consecutive changes to {@code write}. The Dataset is valid only during that call. */
    void withRows(long from, long count, Consumer<Dataset<Row>> write);

    @Override
    default void close() {}

    /** The form in which the changes are written. */
    record Rows(SparkSession session, StructType type, ChangeEncoder encoder) {}

    record Stored(RowStore store, NetChangeCalculator.Result net, Rows form) implements NetBatch {
        @Override
        public long size() {
            return net.entries().size();
        }

        @Override
        public long duplicateKeys() {
            return net.duplicateKeys();
        }

        @Override
        public void withRows(long from, long count, Consumer<Dataset<Row>> write) {
            try (BroadcastDatasetBuilder data = new BroadcastDatasetBuilder(form.session(), form.type())) {
                new ChangeSequence.Stored(store, ViewKind.NET, net.entries())
                        .forEach(from, count, form.encoder().into(data::add));
                write.accept(data.toDataset());
            }
        }
    }

    record OnCluster(ClusterBatch batch, ClusterChanges net, Rows form) implements NetBatch {
        @Override
        public long size() {
            return net.size();
        }

        @Override
        public long duplicateKeys() {
            return net.duplicateKeys();
        }

        @Override
        public void withRows(long from, long count, Consumer<Dataset<Row>> write) {
            ClusterChanges.Slice part = net.slice(from, count);
            write.accept(part.toDataset(form.session(), form.type(), form.encoder()));
            batch.noteWritten(part.size());
        }

        @Override
        public void close() {
            net.close();
        }
    }
}
