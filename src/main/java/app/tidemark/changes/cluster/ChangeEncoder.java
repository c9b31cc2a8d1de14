package app.tidemark.changes.cluster;

import app.tidemark.changes.pair.StoredChange;
import java.io.Serializable;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;

/** Turns changes into the rows of a Dataset. It is sent to the executors. */
public interface ChangeEncoder extends Serializable {
    /** Called once in each task. The function's rows need be valid only until the next one is taken. */
    Function<StoredChange, Iterator<InternalRow>> open();

    /** Encodes changes on the driver, and passes each row to {@code out}. */
    default Consumer<StoredChange> into(Consumer<InternalRow> out) {
        Function<StoredChange, Iterator<InternalRow>> encode = open();
        return change -> encode.apply(change).forEachRemaining(out);
    }
}
