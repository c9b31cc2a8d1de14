package app.tidemark.ui.timeline;

import app.tidemark.i18n.Language;
import app.tidemark.i18n.Text;
import java.text.NumberFormat;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The scale of the timeline's bars. It is logarithmic, or one bulk load would flatten every other commit.
 *
 * @param tallest the number of changes in the tallest bar
 */
record TimelineScale(long tallest) {
    private static final int MAX_TICKS = 3;

    /** The height of a bar, from 0 to 1. */
    double heightOf(long changes) {
        return Math.log1p((double) changes) / Math.log1p((double) Math.max(10, tallest));
    }

    /** A few powers of ten, from the highest that fits downwards. */
    List<Long> ticks() {
        int highest = Long.toString(Math.max(10, tallest)).length() - 1;
        int step = highest / MAX_TICKS + 1;
        return IntStream.iterate(highest, power -> power >= 0, power -> power - step)
                .limit(MAX_TICKS)
                .mapToObj(power -> Math.round(Math.pow(10, power)))
                .toList();
    }

    static String label(long tick) {
        return NumberFormat.getCompactNumberInstance(
                        Locale.forLanguageTag(Language.current().tag()), NumberFormat.Style.SHORT)
                .format(tick);
    }

    /** The day of a commit, or its time if the commit labelled before it was on the same day. */
    static String when(Instant time, Optional<Instant> previous, Clock clock) {
        ZonedDateTime local = time.atZone(clock.getZone());
        boolean sameDay = previous.filter(
                        other -> LocalDate.ofInstant(other, clock.getZone()).equals(local.toLocalDate()))
                .isPresent();
        String day = Text.of(local.getYear() == Year.now(clock).getValue() ? "timeline.day" : "timeline.dayOfYear");
        return DateTimeFormatter.ofPattern(
                        sameDay ? "HH:mm" : day,
                        Locale.forLanguageTag(Language.current().tag()))
                .format(local);
    }
}
