package app.tidemark.parse;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.Field;
import app.tidemark.model.RowKey;
import app.tidemark.model.Schema;
import app.tidemark.model.Value;
import app.tidemark.model.ValueFormatter;
import app.tidemark.text.UserInput;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/** Reads the key of one row, as in {@code id=1042} or {@code id = 7, region = 'north'}. */
public record RowKeyParser(Schema schema) {
    private static final Pattern PART = Pattern.compile("(?:`[^`]*`|\"[^\"]*\"|(?<![\\p{L}\\d])'[^']*'|[^,;])+");
    private static final Pattern NAMED = Pattern.compile("(?s)(\\s*`[^`]*`\\s*|\\s*\"[^\"]*\"\\s*|[^=]+)==?(.*)");
    private static final Pattern QUOTED = Pattern.compile("(?s)([\"'])(.*)\\1");

    /** Whether the text starts with the name of a column and an equals sign. */
    public boolean namesColumn(String typed) {
        Matcher named = NAMED.matcher(typed);
        return named.matches() && ColumnListParser.find(named.group(1), schema).isPresent();
    }

    /** @param typed each names one column or several, with a value for each */
    public RowKey parseNamed(List<String> typed) {
        List<Field> columns = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        for (String text : typed) {
            for (String part : splitBeforeNames(text)) {
                Matcher named = NAMED.matcher(part);
                if (!named.matches()) {
                    throw ErrorCode.ROW_KEY_FORM.exception(part.strip());
                }
                Field column = ColumnListParser.find(named.group(1), schema)
                        .orElseThrow(() -> ColumnListParser.unknown(named.group(1), schema));
                if (columns.contains(column)) {
                    throw ErrorCode.ROW_KEY_REPEATED.exception(column.name());
                }
                columns.add(column);
                values.add(valueOf(column, named.group(2)));
            }
        }
        return new RowKey(columns, values);
    }

    /** Reads just the values of a known key, separated by commas if there are several. */
    public RowKey parseValues(String typed, List<Field> key) {
        List<String> parts = key.size() == 1 ? List.of(typed) : split(typed);
        if (parts.size() != key.size() || key.isEmpty()) {
            throw ErrorCode.ROW_KEY_FORM.exception(typed.strip());
        }
        List<@Nullable Object> values = new ArrayList<>();
        IntStream.range(0, key.size()).forEach(i -> values.add(valueOf(key.get(i), parts.get(i))));
        return new RowKey(key, values);
    }

    /** A value may have a comma in it, so only one that comes before a column's name separates. */
    private List<String> splitBeforeNames(String typed) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (MatchResult part : PART.matcher(typed).results().skip(1).toList()) {
            if (namesColumn(part.group())) {
                parts.add(typed.substring(start, part.start() - 1));
                start = part.start();
            }
        }
        parts.add(typed.substring(start));
        return parts;
    }

    private static List<String> split(String typed) {
        return PART.matcher(typed).results().map(MatchResult::group).toList();
    }

    private static @Nullable Object valueOf(Field column, String typed) {
        String text = UserInput.clean(typed);
        Matcher quoted = QUOTED.matcher(typed.strip());
        if (typed.strip().equalsIgnoreCase(ValueFormatter.NULL)) {
            return null;
        }
        try {
            return switch (column.type().kind()) {
                case STRING -> quoted.matches() ? quoted.group(2) : text;
                case BYTE, SHORT, INTEGER, LONG, DECIMAL -> NumberParser.parse(column, text);
                case FLOAT -> (Object) NumberParser.parse(column, text).floatValue();
                case DOUBLE -> (Object) NumberParser.parse(column, text).doubleValue();
                case BOOLEAN -> BooleanUtils.toBooleanObject(text.toLowerCase(Locale.ROOT), "true", "false", null);
                case BINARY -> Value.Binary.of(HexFormat.of().parseHex(text.replaceFirst("^0[xX]", "")));
                case DATE -> LocalDate.ofInstant(time(text, ZoneOffset.UTC), ZoneOffset.UTC);
                case TIMESTAMP_NTZ -> LocalDateTime.ofInstant(time(text, ZoneOffset.UTC), ZoneOffset.UTC);
                case TIMESTAMP -> time(text, ZoneId.systemDefault());
                default -> throw ErrorCode.ROW_KEY_TYPE.exception(column.name(), column.type());
            };
        } catch (IllegalArgumentException | DateTimeException | NoSuchElementException e) {
            throw ErrorCode.ROW_KEY_VALUE
                    .exception(text, column.name(), column.type())
                    .causedBy(e);
        } catch (TidemarkException e) {
            throw e.is(ErrorCode.INVALID_CELL)
                    ? ErrorCode.ROW_KEY_VALUE.exception(text, column.name(), column.type())
                    : e;
        }
    }

    private static Instant time(String text, ZoneId zone) {
        return new TimeParser(Clock.system(zone)).parse(text).orElseThrow().start();
    }
}
