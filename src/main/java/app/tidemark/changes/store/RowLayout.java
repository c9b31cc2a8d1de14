package app.tidemark.changes.store;

import app.tidemark.engine.SparkValues;
import app.tidemark.model.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** How the rows of one schema are stored: as Spark's binary rows, with the three feed columns last. */
public final class RowLayout {
    private final Schema schema;
    private final StructType sparkType;
    private final List<SparkValues.CellReader> readers;
    private final List<Boolean> fixedLength;

    RowLayout(Schema schema, StructType sparkType) {
        this.schema = schema;
        this.sparkType = sparkType;
        this.readers = Stream.of(sparkType.fields())
                .map(field -> SparkValues.readerOf(field.dataType()))
                .toList();
        this.fixedLength = Stream.of(sparkType.fields())
                .map(field -> UnsafeRow.isFixedLength(field.dataType()))
                .toList();
    }

    public Schema schema() {
        return schema;
    }

    public StructType sparkType() {
        return sparkType;
    }

    boolean isFixedLength(int index) {
        return fixedLength.get(index);
    }

    @Nullable
    Object cell(UnsafeRow row, int index) {
        return readers.get(index).read(row, index);
    }
}
