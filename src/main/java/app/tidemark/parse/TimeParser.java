package app.tidemark.parse;

import static java.lang.Integer.parseInt;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.model.VersionSpec;
import app.tidemark.text.Quantities;
import java.text.ParsePosition;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the usual spellings of a date and time, and refuses those that could mean two moments. */
record TimeParser(Clock clock) {
    private static final Pattern AGO = Pattern.compile("(?i)(.+) ago");
    private static final Pattern WITH_CLOCK = Pattern.compile("(?i)(?<date>.*?)(?:^|T|(?<=[日号])|,? (?:at )?)"
            + "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
            + " ?(?:(?<half>[ap])\\.?m\\b\\.?)? ?(?<zone>.*)");
    private static final Pattern YEAR_FIRST =
            Pattern.compile("(\\d{4}) ?[-/.年] ?(\\d{1,2}) ?[-/.月] ?(\\d{1,2}) ?[日号]?");
    private static final Pattern COMPACT = Pattern.compile("((?:19|20)\\d\\d)(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])");
    private static final Pattern COMPACT_CLOCK = Pattern.compile("(?i)^(\\d{8})T(\\d\\d)(\\d\\d)(\\d\\d)");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4})");
    private static final List<String> WITH_MONTH_NAME =
            List.of("d MMM uuuu", "MMM d uuuu", "d MMMM uuuu", "MMMM d uuuu");
    private static final int MONTHS = 12;

    static boolean isCompactDate(String text) {
        return COMPACT.matcher(text).matches();
    }

    Optional<VersionSpec.Time> parse(String text) {
        Matcher ago = AGO.matcher(text);
        if (ago.matches()) {
            return Quantities.parseDuration(ago.group(1))
                    .map(duration -> clock.instant().minus(duration))
                    .map(moment -> new VersionSpec.Time(moment, moment.plusNanos(1), text));
        }
        Matcher time = WITH_CLOCK.matcher(COMPACT_CLOCK.matcher(text).replaceFirst("$1T$2:$3:$4"));
        if (time.matches()) {
            return date(time.group("date"), text).map(date -> dateTime(date, time, text));
        }
        return text.isEmpty()
                ? Optional.empty()
                : date(text, text)
                        .map(date -> new VersionSpec.Time(startOfDay(date), startOfDay(date.plusDays(1)), text));
    }

    private Instant startOfDay(LocalDate date) {
        return date.atStartOfDay(clock.getZone()).toInstant();
    }

    private Optional<LocalDate> date(String text, String typed) {
        if (text.isEmpty()
                || text.equalsIgnoreCase("today")
                || text.equalsIgnoreCase(Text.of("time.today", "").strip())) {
            return Optional.of(LocalDate.now(clock));
        }
        if (text.equalsIgnoreCase("yesterday")
                || text.equalsIgnoreCase(Text.of("time.yesterday", "").strip())) {
            return Optional.of(LocalDate.now(clock).minusDays(1));
        }
        Matcher date = (isCompactDate(text) ? COMPACT : YEAR_FIRST).matcher(text);
        if (date.matches()) {
            return Optional.of(LocalDate.of(parseInt(date.group(1)), parseInt(date.group(2)), parseInt(date.group(3))));
        }
        date = YEAR_LAST.matcher(text);
        if (!date.matches()) {
            return dateWithMonthName(
                    text.replaceAll("(?<=\\d)(st|nd|rd|th)\\b", "").replaceAll("[-,. ]+", " "));
        }
        int first = parseInt(date.group(1));
        int second = parseInt(date.group(3));
        int year = parseInt(date.group(4));
        // No country writes the month first with dots.
        if (first > MONTHS || first == second || date.group(2).equals(".")) {
            return Optional.of(LocalDate.of(year, second, first));
        }
        if (second > MONTHS) {
            return Optional.of(LocalDate.of(year, first, second));
        }
        throw ErrorCode.TIME_AMBIGUOUS.exception(
                typed, LocalDate.of(year, second, first), LocalDate.of(year, first, second));
    }

    private static Optional<LocalDate> dateWithMonthName(String text) {
        for (String pattern : WITH_MONTH_NAME) {
            DateTimeFormatter format = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            if (format.parseUnresolved(text, new ParsePosition(0)) != null) {
                return Optional.of(LocalDate.parse(text, format));
            }
        }
        return Optional.empty();
    }

    private VersionSpec.Time dateTime(LocalDate date, Matcher time, String typed) {
        int hour = parseInt(time.group("hour"));
        String half = time.group("half");
        if (half != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String second = time.group("second");
        String fraction = Objects.requireNonNullElse(time.group("fraction"), "");
        long step = second == null ? TimeUnit.MINUTES.toNanos(1) : (long) Math.pow(10, 9 - fraction.length());
        LocalDateTime local = date.atTime(hour, parseInt(time.group("minute")), second == null ? 0 : parseInt(second))
                .plusNanos(fraction.isEmpty() ? 0 : parseInt(fraction) * step);
        List<ZoneOffset> offsets = zone(time.group("zone"), typed).getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            throw ErrorCode.TIME_CLOCK_CHANGE.exception(typed);
        }
        Instant start = local.toInstant(offsets.get(0));
        return new VersionSpec.Time(start, start.plusNanos(step), typed);
    }

    private ZoneId zone(String text, String typed) {
        if (text.isEmpty()) {
            return clock.getZone();
        }
        String id = text.replace('−', '-').replace(" ", "").replaceAll("\\[.*]$", "");
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(id::equalsIgnoreCase)
                    .findFirst()
                    .orElse(id.toUpperCase(Locale.ROOT).replaceAll("([+-])(\\d:)", "$10$2")));
        } catch (DateTimeException e) {
            throw ErrorCode.TIME_ZONE.exception(typed, text).causedBy(e);
        }
    }
}
