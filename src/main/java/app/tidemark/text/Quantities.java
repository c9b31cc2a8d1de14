package app.tidemark.text;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes lengths of time and sizes in bytes. */
public final class Quantities {
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,15}(?:[.,]\\d{1,9})?) ?(\\p{L}*)");
    private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");
    private static final Pattern BYTE_UNIT = Pattern.compile("([kmgt]?)(?:i?b|bytes?)?");
    private static final List<String> SIZE_KEYS = List.of("size.bytes", "size.kb", "size.mb", "size.gb", "size.tb");
    private static final int KILO = 1024;

    private Quantities() {}

    /** "500ms", "2s", "1.5 minutes". A bare number is seconds. */
    public static Optional<Duration> parseDuration(String typed) {
        return scaled(typed, unit -> switch (unit) {
                    case "ms", "milli", "millis", "millisecond", "milliseconds" -> 1;
                    case "", "s", "sec", "secs", "second", "seconds" -> 1_000;
                    case "m", "min", "mins", "minute", "minutes" -> 60_000;
                    case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
                    case "d", "day", "days" -> 86_400_000;
                    case "w", "week", "weeks" -> 604_800_000;
                    default -> 0;
                })
                .map(Duration::ofMillis);
    }

    /** "64m", "1.5 GB", "4096". As in Spark, a kilobyte is 1,024 bytes. */
    public static Optional<Long> parseBytes(String typed) {
        OptionalLong plain = UserInput.wholeNumber(UserInput.clean(typed));
        if (plain.isPresent()) {
            return Optional.of(plain.getAsLong());
        }
        return scaled(typed, unit -> {
            Matcher prefix = BYTE_UNIT.matcher(unit);
            return prefix.matches()
                    ? 1L << (10 * List.of("", "k", "m", "g", "t").indexOf(prefix.group(1)))
                    : 0;
        });
    }

    private static Optional<Long> scaled(String typed, ToLongFunction<String> unitSize) {
        Matcher amount = AMOUNT.matcher(UserInput.clean(typed).toLowerCase(Locale.ROOT));
        long size = amount.matches() ? unitSize.applyAsLong(amount.group(2)) : 0;
        if (size == 0) {
            return Optional.empty();
        }
        if (THOUSANDS.matcher(amount.group(1)).matches()) {
            throw ErrorCode.NUMBER_AMBIGUOUS.exception(
                    typed, amount.group(1).replace(",", ""), amount.group(1).replace(',', '.'));
        }
        return Optional.of(Math.round(Double.parseDouble(amount.group(1).replace(',', '.')) * size));
    }

    public static String formatDuration(Duration duration) {
        long millis = duration.toMillis();
        if (millis < 1_000) {
            return Text.of("duration.ms", millis);
        }
        return millis >= 60_000 && millis % 60_000 == 0
                ? Text.of("duration.min", duration.toMinutes())
                : Text.of("duration.s", millis / 1_000.0);
    }

    /** Formats a duration in a single unit, rounded down. */
    public static String formatRoughDuration(Duration duration) {
        if (duration.toDays() >= 2) {
            return Text.of("duration.days", duration.toDays());
        }
        if (duration.toHours() >= 2) {
            return Text.of("duration.hours", duration.toHours());
        }
        return duration.toMinutes() >= 2
                ? Text.of("duration.min", duration.toMinutes())
                : Text.of("duration.s", duration.toSeconds());
    }

    public static String formatBytes(long bytes) {
        int unit = 0;
        double amount = (double) bytes;
        while (amount >= KILO && unit < SIZE_KEYS.size() - 1) {
            amount /= KILO;
            unit++;
        }
        return Text.of(SIZE_KEYS.get(unit), amount);
    }
}
