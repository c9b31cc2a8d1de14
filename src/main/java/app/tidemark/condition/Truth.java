package app.tidemark.condition;

import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A condition that reads no column. */
public enum Truth implements Condition {
    TRUE,
    FALSE,
    /** Stands for a part that only Spark can evaluate. It passes every row, so the whole never rejects a row that matches. */
    UNKNOWN;

    public static Truth of(boolean value) {
        return value ? TRUE : FALSE;
    }

    @Override
    public boolean test(IntFunction<@Nullable Object> cells) {
        return this != FALSE;
    }

    @Override
    public boolean mayMatch(Function<ColumnPath, ValueRange> ranges) {
        return this != FALSE;
    }

    @Override
    public Stream<ColumnPath> columns() {
        return Stream.of();
    }

    @Override
    public boolean isExact() {
        return this != UNKNOWN;
    }
}
