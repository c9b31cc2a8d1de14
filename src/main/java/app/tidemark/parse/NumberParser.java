package app.tidemark.parse;

import app.tidemark.error.ErrorCode;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a number that was typed for a column. */
public final class NumberParser {
    private static final Pattern THOUSANDS_SEPARATED =
            Pattern.compile("[+-]?[1-9]\\d{0,2}([,. ])\\d{3}(\\1\\d{3})*(?!\\1)([.,]\\d+)?");

    private NumberParser() {}

    /** Parses a number with a decimal point or comma. Rejects digits that the column would round away. */
    public static BigDecimal parse(Field column, String typed) {
        ColumnType type = column.type();
        int places = column.is(ColumnType.Kind.DECIMAL) ? type.scale() : type.isWholeNumber() ? 0 : Integer.MAX_VALUE;
        Matcher grouped = THOUSANDS_SEPARATED.matcher(typed);
        if (places > 0 && typed.matches("[+-]?[1-9]\\d{0,2},\\d{3}")) {
            throw ErrorCode.NUMBER_AMBIGUOUS.exception(typed, typed.replace(",", ""), typed.replace(',', '.'));
        }
        boolean thousands = grouped.matches() && (places == 0 || !typed.matches("[+-]?\\d+\\.\\d+"));
        String plain = (thousands ? typed.replace(grouped.group(1), "") : typed).replace(',', '.');
        if (!plain.matches("[+-]?(\\d{1,38}\\.?\\d{0,38}|\\.\\d{1,38})")
                || new BigDecimal(plain).stripTrailingZeros().scale() > places) {
            throw ErrorCode.INVALID_CELL.exception(typed, column.name(), column.type());
        }
        return new BigDecimal(plain);
    }
}
