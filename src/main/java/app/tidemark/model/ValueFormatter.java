package app.tidemark.model;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a value for people to read, so that two values of a column never look alike: text that could be mistaken for
 * null, for an empty cell or for other text is quoted and escaped, and an instant carries its offset.
 */
public record ValueFormatter(ZoneId zone) {
    public static final String NULL = "null";

    private static final DateTimeFormatter LOCAL = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter ZONED =
            new DateTimeFormatterBuilder().append(LOCAL).appendPattern(" xxxxx").toFormatter(Locale.ROOT);
    private static final int ZERO_WIDTH_JOINER = 0x200d;

    public String format(@Nullable Object value) {
        return formatTruncated(Integer.MAX_VALUE, value);
    }

    /** At most about {@code limit} characters, ending in "…" if there is more. The rest is never looked at. */
    public String formatTruncated(int limit, @Nullable Object value) {
        StringBuilder out = new StringBuilder();
        if (value instanceof String text && isPlain(text, limit)) {
            out.append(text, 0, text.length() > limit ? limit + 1 : text.length());
        } else {
            append(out, value, limit);
        }
        if (out.length() <= limit) {
            return out.toString();
        }
        return out.substring(0, Character.isHighSurrogate(out.charAt(limit - 1)) ? limit - 1 : limit) + "…";
    }

    private void append(StringBuilder out, @Nullable Object value, int limit) {
        if (value == null) {
            out.append(NULL);
        } else if (value instanceof String text) {
            quote(out, text, limit);
        } else if (value instanceof BigDecimal number) {
            out.append(number.toPlainString());
        } else if (value instanceof Instant instant) {
            out.append(ZONED.format(instant.atZone(zone)));
        } else if (value instanceof LocalDateTime time) {
            out.append(LOCAL.format(time));
        } else if (value instanceof Value.Binary binary) {
            byte[] bytes = binary.toArray();
            out.append("0x").append(HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, limit)));
        } else if (value instanceof Value.Variant variant) {
            out.append(variant.json());
        } else if (value instanceof List<?> list) {
            items(out, "[]", list.size(), limit, i -> append(out, list.get(i), limit));
        } else if (value instanceof Value.Struct struct) {
            items(out, "{}", struct.names().size(), limit, i -> {
                out.append(struct.names().get(i)).append(": ");
                append(out, struct.values().get(i), limit);
            });
        } else if (value instanceof Value.MapEntries map) {
            items(out, "{}", map.keys().size(), limit, i -> {
                append(out, map.keys().get(i), limit);
                append(out.append(" => "), map.values().get(i), limit);
            });
        } else {
            out.append(value);
        }
    }

    private static void items(StringBuilder out, String brackets, int count, int limit, IntConsumer item) {
        out.append(brackets.charAt(0));
        for (int i = 0; i < count && out.length() <= limit; i++) {
            out.append(i == 0 ? "" : ", ");
            item.accept(i);
        }
        out.append(brackets.charAt(1));
    }

    private static boolean isPlain(String text, int limit) {
        return !text.isEmpty()
                && !text.equalsIgnoreCase(NULL)
                && !text.startsWith("\"")
                && !text.startsWith(" ")
                && !text.endsWith(" ")
                && text.codePoints().limit(limit).noneMatch(ValueFormatter::isInvisible);
    }

    private static boolean isInvisible(int c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || (type == Character.FORMAT && c != ZERO_WIDTH_JOINER)
                || (c != ' ' && Character.isSpaceChar(c));
    }

    private static void quote(StringBuilder out, String text, int limit) {
        out.append('"');
        text.codePoints().limit(limit).forEach(c -> {
            switch (c) {
                case '"', '\\' -> out.append('\\').appendCodePoint(c);
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> out.append(isInvisible(c) ? String.format("\\u%04x", c) : Character.toString(c));
            }
        });
        out.append('"');
    }
}
