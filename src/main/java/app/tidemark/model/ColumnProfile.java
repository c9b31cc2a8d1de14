package app.tidemark.model;

import app.tidemark.i18n.Text;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What some updates did to one column.
 *
 * @param changed the number of updates that changed it
 * @param nulled how many of those set it to null
 * @param transitions the most common pairs of an old and a new value, the most common first
 * @param commonestValue the value that it was set to most often
 * @param sums of a numeric column over those updates, unless a value was not finite
 */
public record ColumnProfile(
        Field column,
        long changed,
        long nulled,
        List<Transition> transitions,
        Optional<NewValue> commonestValue,
        Optional<Sums> sums) {
    private static final int VALUE_LIMIT = 60;

    /**
     * @param exact false if the column had too many different changes to count each; the count is then a minimum
     */
    public record Transition(ValueDiff diff, long rows, boolean exact) {}

    public record NewValue(@Nullable Object value, long rows) {}

    /** A null counts as zero. */
    public record Sums(BigDecimal before, BigDecimal after) {
        public BigDecimal change() {
            return after.subtract(before);
        }
    }

    /** Stands for a long or nested value, of which only the start is kept. */
    public record Abbreviated(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    /** For a column of which only the counts are known. */
    public static ColumnProfile of(UpdateSummary.ColumnSummary counts) {
        return new ColumnProfile(
                counts.column(), counts.changed(), counts.nulled(), List.of(), Optional.empty(), Optional.empty());
    }

    /** "amount was set to 0.00 in 1,204 rows; its sum fell by 88,310.50." */
    public String inWords(ValueFormatter values) {
        Optional<NewValue> usual = nulled > 0
                ? Optional.of(new NewValue(null, nulled))
                : commonestValue.filter(found -> found.rows * 2 > changed);
        String what = usual.map(found -> Text.of(
                        found.rows == changed ? "profile.setAll" : "profile.setSome",
                        column.name(),
                        changed,
                        values.formatTruncated(VALUE_LIMIT, found.value),
                        found.rows))
                .orElse(Text.of("profile.changed", column.name(), changed));
        return sums.map(Sums::change)
                .filter(change -> change.signum() != 0)
                .map(change -> Text.of(change.signum() < 0 ? "profile.fell" : "profile.rose", what, grouped(change)))
                .orElse(Text.of("sentence", what));
    }

    private static String grouped(BigDecimal change) {
        NumberFormat format = NumberFormat.getNumberInstance();
        format.setMinimumFractionDigits(Math.max(0, change.scale()));
        format.setMaximumFractionDigits(Math.max(0, change.scale()));
        return format.format(change.abs());
    }
}
