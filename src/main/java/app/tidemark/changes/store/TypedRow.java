package app.tidemark.changes.store;

import app.tidemark.condition.Condition;
import org.apache.spark.sql.catalyst.InternalRow;

/** A row on which a condition can be tested, by Spark or without it. */
public interface TypedRow {
    RowLayout layout();

    InternalRow cells();

    boolean matches(Condition condition);
}
