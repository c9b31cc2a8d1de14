package app.tidemark.condition;

import app.tidemark.model.ColumnType;
import java.math.BigDecimal;

/** Compares two values as Spark SQL does. They must both be numbers, or else be of one type. */
public final class SqlOrder {
    private static final int MAX_DECIMAL_DIGITS = 38;
    private static final int BIGINT_DIGITS = 20;

    private SqlOrder() {}

    @SuppressWarnings("unchecked")
    public static int compare(Object one, Object other) {
        if (one instanceof Long a && other instanceof Long b) {
            return Long.compare(a, b);
        }
        if (one instanceof String a && other instanceof String b) {
            return compareCodePoints(a, b);
        }
        if (one instanceof Number a && other instanceof Number b) {
            if (isFloating(a) || isFloating(b)) {
                // Adding zero turns -0.0 into 0.0. Like Spark, Java puts NaN last and takes it as equal to itself.
                return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
            }
            return toDecimal(a).compareTo(toDecimal(b));
        }
        return ((Comparable<Object>) one).compareTo(other);
    }

    /** Spark compares UTF-8 bytes. Java's own order differs from that for characters beyond U+FFFF. */
    private static int compareCodePoints(String one, String other) {
        for (int i = 0; i < Math.min(one.length(), other.length()); i++) {
            if (one.charAt(i) != other.charAt(i)) {
                return Integer.compare(one.codePointAt(i), other.codePointAt(i));
            }
        }
        return Integer.compare(one.length(), other.length());
    }

    private static boolean isFloating(Number number) {
        return number instanceof Double || number instanceof Float;
    }

    static BigDecimal toDecimal(Number number) {
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
    }

    /** Whether {@link #compare} can order the values of a type. */
    public static boolean supports(ColumnType type) {
        return switch (type.kind()) {
            case BINARY, VOID, STRUCT, ARRAY, MAP, OTHER -> false;
            default -> true;
        };
    }

    /** Whether {@link #compare} gives Spark's result for values of two types. */
    public static boolean supports(ColumnType one, ColumnType other) {
        if (!one.isNumber() || !other.isNumber()) {
            return supports(one) && one.kind() == other.kind();
        }
        return one.isFloating() || other.isFloating() || fitsOneDecimal(one, integerDigits(other), other.scale());
    }

    /** Spark compares exact numbers in a common decimal type, and rounds them if that type would be too wide. */
    static boolean fitsOneDecimal(ColumnType type, int integerDigits, int scale) {
        return Math.max(integerDigits(type), integerDigits) + Math.max(type.scale(), scale) <= MAX_DECIMAL_DIGITS;
    }

    private static int integerDigits(ColumnType type) {
        return type.isWholeNumber() ? BIGINT_DIGITS : type.precision() - type.scale();
    }
}
