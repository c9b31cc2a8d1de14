package app.tidemark.condition;

import static app.tidemark.condition.Truth.FALSE;
import static app.tidemark.condition.Truth.TRUE;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A condition on the rows of one schema. Every NOT has been moved into the comparisons, so that a result of NULL can be
 * treated as false throughout.
 */
public interface Condition extends Serializable {
    /** @param cells gives the value of each top-level column */
    boolean test(IntFunction<@Nullable Object> cells);

    /** False only if no row within the given ranges can match. */
    boolean mayMatch(Function<ColumnPath, ValueRange> ranges);

    /** The columns that it reads. */
    Stream<ColumnPath> columns();

    /** Replaces each part that is not an AND or an OR, and simplifies the result. */
    default Condition mapLeaves(UnaryOperator<Condition> replace) {
        return replace.apply(this);
    }

    /** Whether it has no {@link Truth#UNKNOWN} part. */
    default boolean isExact() {
        return true;
    }

    /** Drops the unknown parts, and those that read a rejected column. The result passes at least the same rows. */
    default Condition relaxedTo(Predicate<ColumnPath> kept) {
        return mapLeaves(leaf -> leaf.isExact() && leaf.columns().allMatch(kept) ? leaf : TRUE);
    }

    static Condition and(List<Condition> parts) {
        List<Condition> kept = parts.stream().filter(part -> !part.equals(TRUE)).toList();
        return kept.contains(FALSE)
                ? FALSE
                : kept.size() > 1 ? new And(kept) : kept.stream().findFirst().orElse(TRUE);
    }

    static Condition or(List<Condition> parts) {
        List<Condition> kept =
                parts.stream().filter(part -> !part.equals(FALSE)).toList();
        return kept.contains(TRUE)
                ? TRUE
                : kept.size() > 1 ? new Or(kept) : kept.stream().findFirst().orElse(FALSE);
    }

    record And(List<Condition> parts) implements Condition {
        @Override
        public boolean test(IntFunction<@Nullable Object> cells) {
            for (Condition part : parts) {
                if (!part.test(cells)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public boolean mayMatch(Function<ColumnPath, ValueRange> ranges) {
            return parts.stream().allMatch(part -> part.mayMatch(ranges));
        }

        @Override
        public Stream<ColumnPath> columns() {
            return parts.stream().flatMap(Condition::columns);
        }

        @Override
        public Condition mapLeaves(UnaryOperator<Condition> replace) {
            return and(parts.stream().map(part -> part.mapLeaves(replace)).toList());
        }

        @Override
        public boolean isExact() {
            return parts.stream().allMatch(Condition::isExact);
        }
    }

    record Or(List<Condition> parts) implements Condition {
        @Override
        public boolean test(IntFunction<@Nullable Object> cells) {
            for (Condition part : parts) {
                if (part.test(cells)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public boolean mayMatch(Function<ColumnPath, ValueRange> ranges) {
            return parts.stream().anyMatch(part -> part.mayMatch(ranges));
        }

        @Override
        public Stream<ColumnPath> columns() {
            return parts.stream().flatMap(Condition::columns);
        }

        @Override
        public Condition mapLeaves(UnaryOperator<Condition> replace) {
            return or(parts.stream().map(part -> part.mapLeaves(replace)).toList());
        }

        @Override
        public boolean isExact() {
            return parts.stream().allMatch(Condition::isExact);
        }
    }

    record IsNull(ColumnPath column, boolean negated) implements Condition {
        @Override
        public boolean test(IntFunction<@Nullable Object> cells) {
            return (column.valueIn(cells) == null) != negated;
        }

        @Override
        public boolean mayMatch(Function<ColumnPath, ValueRange> ranges) {
            ValueRange range = ranges.apply(column);
            return negated ? range.mayHaveValues() : range.mayHaveNulls();
        }

        @Override
        public Stream<ColumnPath> columns() {
            return Stream.of(column);
        }
    }

    /** A comparison of two columns of the same row. */
    record ColumnComparison(ColumnPath left, Operator operator, ColumnPath right) implements Condition {
        @Override
        public boolean test(IntFunction<@Nullable Object> cells) {
            Object one = left.valueIn(cells);
            Object other = right.valueIn(cells);
            return one != null && other != null && operator.holds(one, other);
        }

        @Override
        public boolean mayMatch(Function<ColumnPath, ValueRange> ranges) {
            return columns().map(ranges).allMatch(ValueRange::mayHaveValues);
        }

        @Override
        public Stream<ColumnPath> columns() {
            return Stream.of(left, right);
        }
    }
}
