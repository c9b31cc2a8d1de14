package app.tidemark.changes.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.ValueFormatter;
import app.tidemark.model.ViewKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Encodes a value as bytes that sort in the value's order, nulls first. Numbers of all types sort together. */
public final class SortKey {
    private static final ValueFormatter FORMATTER = new ValueFormatter(ZoneOffset.UTC);
    private static final MathContext DOUBLE_DIGITS = new MathContext(15);
    private static final byte NUMBER = 1;
    private static final byte TIME = 2;
    private static final byte OTHER = 3;

    private SortKey() {}

    /** Returns a function that computes a row's sort key. The function is not thread-safe. */
    static Function<RowRef, byte[]> extractor(
            RowStore store, ViewKind view, ChangeQuery.Sort sort, Schema columns, Set<String> ignored) {
        StoredChangeReader changes = new StoredChangeReader(store, view);
        RowStore.Cursor rows = store.cursor();
        Field column = columns.withId(sort.column()).orElse(null);
        return ref -> column == null
                ? of(changes.read(ref).ignoring(ignored), sort, columns)
                : inDirection(of(rows.cell(ref.latest(), column)), sort);
    }

    /** No key is the start of another, so more bytes may be appended to break ties. */
    public static byte[] of(StoredChange change, ChangeQuery.Sort sort, Schema columns) {
        Field column = columns.withId(sort.column()).orElse(null);
        StoredRow row = change.latest();
        Object value = column != null
                ? row.get(column)
                : switch (sort.column()) {
                    case ChangeRow.CHANGE_TYPE ->
                        change.view() == ViewKind.RAW
                                ? row.kind().word()
                                : change.effect().name();
                    case ChangeRow.COMMIT_VERSION -> change.version();
                    case ChangeRow.COMMIT_TIMESTAMP -> row.timestamp();
                    default -> null;
                };
        return inDirection(of(value), sort);
    }

    private static byte[] inDirection(byte[] key, ChangeQuery.Sort sort) {
        for (int i = 0; sort.descending() && i < key.length; i++) {
            key[i] = (byte) ~key[i];
        }
        return key;
    }

    static byte[] of(@Nullable Object value) {
        if (value == null) {
            return new byte[] {0};
        } else if (value instanceof BigDecimal number) {
            return decimal(number);
        } else if (value instanceof Long number) {
            return Math.abs((double) number) < 1e15
                    ? number((double) number, BigDecimal.ZERO)
                    : decimal(BigDecimal.valueOf(number));
        } else if (value instanceof Number number) {
            return number(number.doubleValue(), BigDecimal.ZERO);
        } else if (value instanceof Instant time) {
            return ByteBuffer.allocate(13)
                    .put(TIME)
                    .putLong(time.getEpochSecond() ^ Long.MIN_VALUE)
                    .putInt(time.getNano())
                    .array();
        } else if (value instanceof LocalDateTime time) {
            return of(time.toInstant(ZoneOffset.UTC));
        } else if (value instanceof LocalDate date) {
            return of(date.atStartOfDay());
        }
        byte[] text = (value instanceof String plain ? plain : FORMATTER.format(value)).getBytes(UTF_8);
        // Adding one to each byte frees zero as a terminator, so that a prefix also sorts correctly in reverse.
        byte[] key = new byte[text.length + 2];
        key[0] = OTHER;
        for (int i = 0; i < text.length; i++) {
            key[i + 1] = (byte) (text[i] + 1);
        }
        return key;
    }

    /** A double holds only 15 of a decimal's 38 digits. Two more doubles hold the remainder and its rounding error. */
    private static byte[] decimal(BigDecimal number) {
        double first = number.doubleValue();
        boolean exact = number.precision() <= DOUBLE_DIGITS.getPrecision();
        return number(first, exact ? BigDecimal.ZERO : number.subtract(new BigDecimal(first).round(DOUBLE_DIGITS)));
    }

    private static byte[] number(double first, BigDecimal rest) {
        ByteBuffer key = ByteBuffer.allocate(2 + (rest.signum() == 0 ? 1 : 3) * Long.BYTES)
                .put(NUMBER)
                .putLong(bits(first))
                .put((byte) (rest.signum() + 1));
        if (rest.signum() != 0) {
            key.putLong(bits(rest.doubleValue()))
                    .putLong(bits(
                            rest.subtract(new BigDecimal(rest.doubleValue())).doubleValue()));
        }
        return key.array();
    }

    private static long bits(double number) {
        long bits = Double.doubleToLongBits(number);
        return bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
    }
}
