package app.tidemark.condition;

import app.tidemark.model.ColumnType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses constants, and converts them as Spark's ANSI mode does before it compares them with a column. It accepts only
 * the common spellings. For any other, the result is empty, and Spark decides.
 *
 * @param zone the time zone of a time that has none
 */
record Literals(ZoneId zone) {
    /** The constant NULL. */
    static final Object NULL = Void.TYPE;

    private static final String DECIMAL = "[-+]?(?:\\d{1,38}(?:\\.\\d{0,38})?|\\.\\d{1,38})";
    private static final Pattern NUMBER = Pattern.compile("(?i)(" + DECIMAL + ")(e[-+]?\\d{1,2})?(l|d|bd)?");
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:\\d\\d)(?:(:\\d\\d(?:\\.\\d{1,6})?)(Z|[-+]\\d\\d:\\d\\d)?)?)?");

    Optional<Object> parse(SqlTokens text) {
        if (text.size() == 1) {
            return switch (text.get(0).toUpperCase(Locale.ROOT)) {
                case "NULL" -> Optional.of(NULL);
                case "TRUE" -> Optional.of(true);
                case "FALSE" -> Optional.of(false);
                default -> number(text.get(0)).or(() -> string(text.get(0)));
            };
        }
        if (text.size() == 2) {
            return text.is(0, "-") || text.is(0, "+")
                    ? number(text.get(0) + text.get(1))
                    : typed(text.get(1), text.get(0), "date|timestamp|timestamp_ntz");
        }
        return text.isExactly("CAST", "(", text.get(2), "AS", text.get(4), ")")
                ? typed(text.get(2), text.get(4), "date|timestamp|timestamp_ntz|double")
                : Optional.empty();
    }

    private Optional<Object> typed(String token, String type, String allowedTypes) {
        String name = type.toLowerCase(Locale.ROOT);
        return string(token)
                .filter(text -> name.matches(allowedTypes))
                .flatMap(text -> cast(text, ColumnType.of(name)));
    }

    /** A string with an escape is left to Spark. */
    private static Optional<String> string(String token) {
        return (token.startsWith("'") || token.startsWith("\"")) && token.indexOf('\\') < 0
                ? Optional.of(token.substring(1, token.length() - 1))
                : Optional.empty();
    }

    private static Optional<Object> number(String token) {
        Matcher match = NUMBER.matcher(token);
        if (!match.matches()) {
            return Optional.empty();
        }
        BigDecimal digits = new BigDecimal(match.group(1));
        String exponent = Objects.toString(match.group(2), "");
        boolean isLong = !match.group(1).contains(".") && digits.toBigInteger().bitLength() < Long.SIZE;
        return switch (Objects.toString(match.group(3), exponent.isEmpty() ? "" : "d")
                .toLowerCase(Locale.ROOT)) {
            case "d" -> Optional.of(Double.valueOf(match.group(1) + exponent));
            case "l" -> isLong && exponent.isEmpty() ? Optional.of(digits.longValue()) : Optional.empty();
            case "bd" -> exponent.isEmpty() ? Optional.of(digits) : Optional.empty();
            default -> Optional.of(isLong ? (Object) digits.longValue() : digits);
        };
    }

    /** Converts the constants of one comparison or IN list, none of them NULL, for a column of some type. */
    Optional<List<Object>> convert(List<Object> constants, ColumnType type) {
        long strings = constants.stream().filter(String.class::isInstance).count();
        List<Object> values = constants.stream()
                .flatMap(constant -> convert(constant, type).stream())
                .toList();
        if (values.size() < constants.size() || (strings > 0 && strings < constants.size())) {
            return Optional.empty();
        }
        if (!type.isNumber()) {
            return Optional.of(values);
        }
        List<Number> numbers = values.stream().map(Number.class::cast).toList();
        if (type.isFloating() || numbers.stream().anyMatch(Double.class::isInstance)) {
            return Optional.of(numbers.stream().<Object>map(Number::doubleValue).toList());
        }
        int integerDigits = 0;
        int scale = 0;
        for (Number number : numbers) {
            BigDecimal decimal = SqlOrder.toDecimal(number);
            integerDigits = Math.max(integerDigits, decimal.precision() - decimal.scale());
            scale = Math.max(scale, decimal.scale());
        }
        return SqlOrder.fitsOneDecimal(type, integerDigits, scale) ? Optional.of(values) : Optional.empty();
    }

    private Optional<Object> convert(Object constant, ColumnType type) {
        if (constant instanceof String text) {
            return cast(text, type);
        }
        if (constant instanceof LocalDate date) {
            return type.kind() == ColumnType.Kind.STRING ? Optional.empty() : cast(date.toString(), type);
        }
        boolean fits = switch (type.kind()) {
            case BOOLEAN -> constant instanceof Boolean;
            case TIMESTAMP -> constant instanceof Instant;
            case TIMESTAMP_NTZ -> constant instanceof LocalDateTime;
            default -> type.isNumber() && constant instanceof Number;
        };
        return fits ? Optional.of(constant) : Optional.empty();
    }

    /** Spark casts a string to BIGINT beside a whole number, to DOUBLE beside another number, and else to the column's type. */
    private Optional<Object> cast(String text, ColumnType type) {
        if (type.isWholeNumber()) {
            return text.matches("[-+]?\\d{1,18}") ? Optional.of(Long.valueOf(text)) : Optional.empty();
        }
        if (type.isNumber()) {
            return text.matches(DECIMAL + "|NaN|-?Infinity") ? Optional.of(Double.valueOf(text)) : Optional.empty();
        }
        return switch (type.kind()) {
            case STRING -> Optional.of(text);
            case BOOLEAN -> text.matches("(?i)true|false") ? Optional.of(Boolean.valueOf(text)) : Optional.empty();
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> time(TIME.matcher(text), type.kind());
            default -> Optional.empty();
        };
    }

    private Optional<Object> time(Matcher match, ColumnType.Kind kind) {
        if (!match.matches()) {
            return Optional.empty();
        }
        try {
            LocalDate date = LocalDate.parse(match.group(1));
            String clock = Objects.toString(match.group(2), "00:00") + Objects.toString(match.group(3), "");
            LocalDateTime local = date.atTime(LocalTime.parse(clock));
            String offset = match.group(4);
            return switch (kind) {
                case DATE -> match.group(2) == null ? Optional.of(date) : Optional.empty();
                case TIMESTAMP_NTZ -> offset == null ? Optional.of(local) : Optional.empty();
                default ->
                    Optional.of(local.atZone(offset == null ? zone : ZoneOffset.of(offset))
                            .toInstant());
            };
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
