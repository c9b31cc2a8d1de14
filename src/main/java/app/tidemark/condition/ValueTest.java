package app.tidemark.condition;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A test of one column against constants. A null never passes it. */
public sealed interface ValueTest extends Condition {
    ColumnPath column();

    boolean accepts(Object value);

    /** False only if it accepts no value between the bounds. A null bound is unknown. */
    boolean mayAccept(@Nullable Object min, @Nullable Object max);

    @Override
    default boolean test(IntFunction<@Nullable Object> cells) {
        Object value = column().valueIn(cells);
        return value != null && accepts(value);
    }

    @Override
    default boolean mayMatch(Function<ColumnPath, ValueRange> ranges) {
        ValueRange range = ranges.apply(column());
        if (!range.mayHaveValues()) {
            return false;
        }
        if (column().type().isFloating() && accepts(Double.NaN)) {
            return true;
        }
        return range.isSingleValue() ? accepts(requireNonNull(range.min())) : mayAccept(range.min(), range.max());
    }

    @Override
    default Stream<ColumnPath> columns() {
        return Stream.of(column());
    }

    record Comparison(ColumnPath column, Operator operator, Object constant) implements ValueTest {
        @Override
        public boolean accepts(Object value) {
            return operator.holds(value, constant);
        }

        @Override
        public boolean mayAccept(@Nullable Object min, @Nullable Object max) {
            return switch (operator) {
                case EQUAL ->
                    (min == null || SqlOrder.compare(min, constant) <= 0)
                            && (max == null || SqlOrder.compare(max, constant) >= 0);
                case NOT_EQUAL -> true;
                case LESS, LESS_OR_EQUAL -> min == null || accepts(min);
                case GREATER, GREATER_OR_EQUAL -> max == null || accepts(max);
            };
        }
    }

    /** @param constants in {@link SqlOrder} */
    record In(ColumnPath column, List<Object> constants, boolean negated) implements ValueTest {
        public static Condition of(ColumnPath column, Collection<Object> constants, boolean negated) {
            return constants.isEmpty() && !negated
                    ? Truth.FALSE
                    : new In(
                            column, constants.stream().sorted(SqlOrder::compare).toList(), negated);
        }

        @Override
        public boolean accepts(Object value) {
            return (Collections.binarySearch(constants, value, SqlOrder::compare) >= 0) != negated;
        }

        @Override
        public boolean mayAccept(@Nullable Object min, @Nullable Object max) {
            int found = min == null ? 0 : Collections.binarySearch(constants, min, SqlOrder::compare);
            int first = found >= 0 ? found : -found - 1;
            return negated
                    || (first < constants.size() && (max == null || SqlOrder.compare(constants.get(first), max) <= 0));
        }
    }

    /** A LIKE without escapes. */
    record Like(ColumnPath column, String pattern, boolean negated) implements ValueTest {
        /** On a mismatch, goes back only to the last %, so the time is at most the product of the two lengths. */
        @Override
        public boolean accepts(Object value) {
            String text = (String) value;
            int inText = 0;
            int inPattern = 0;
            int afterWildcard = -1;
            int retryAt = 0;
            while (inText < text.length()) {
                int wanted = inPattern < pattern.length() ? pattern.codePointAt(inPattern) : -1;
                int found = text.codePointAt(inText);
                if (wanted == '%') {
                    afterWildcard = ++inPattern;
                    retryAt = inText;
                } else if (wanted == '_' || wanted == found) {
                    inPattern += Character.charCount(wanted);
                    inText += Character.charCount(found);
                } else if (afterWildcard >= 0) {
                    retryAt = text.offsetByCodePoints(retryAt, 1);
                    inText = retryAt;
                    inPattern = afterWildcard;
                } else {
                    return negated;
                }
            }
            while (pattern.startsWith("%", inPattern)) {
                inPattern++;
            }
            return (inPattern == pattern.length()) != negated;
        }

        @Override
        public boolean mayAccept(@Nullable Object min, @Nullable Object max) {
            String prefix = pattern.split("[%_]", 2)[0];
            return negated
                    || ((max == null || SqlOrder.compare(max, prefix) >= 0)
                            && (min == null
                                    || SqlOrder.compare(min, prefix) <= 0
                                    || ((String) min).startsWith(prefix)));
        }
    }
}
