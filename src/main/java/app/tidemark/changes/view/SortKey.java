package app.tidemark.changes.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Query;
import app.tidemark.model.Schema;
import app.tidemark.model.ValueText;
import app.tidemark.model.ViewKind;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Writes a value as bytes that sort as the value does, nulls first. Numbers of any type sort together. */
final class SortKey {
    private static final ValueText TEXT = new ValueText(ZoneOffset.UTC);
    private static final byte NUMBER = 1;
    private static final byte TIME = 2;
    private static final byte OTHER = 3;

    private SortKey() {}

    static byte[] of(StoredChange change, Query.Sort sort, Schema columns) {
        StoredRow row = change.latest();
        Object value = switch (sort.column()) {
            case ChangeRow.CHANGE_TYPE ->
                change.view() == ViewKind.RAW
                        ? row.kind().word()
                        : change.effect().name();
            case ChangeRow.COMMIT_VERSION -> change.version();
            case ChangeRow.COMMIT_TIMESTAMP -> row.timestamp();
            default -> columns.withId(sort.column()).map(row::get).orElse(null);
        };
        byte[] key = of(value);
        for (int i = 0; sort.descending() && i < key.length; i++) {
            key[i] = (byte) ~key[i];
        }
        return key;
    }

    static byte[] of(@Nullable Object value) {
        if (value == null) {
            return new byte[] {0};
        } else if (value instanceof BigDecimal number) {
            // A double holds 15 of a decimal's 38 digits. What it misses, and what that misses, hold the rest.
            double first = number.doubleValue();
            BigDecimal rest = number.subtract(new BigDecimal(first));
            return number(
                    first,
                    rest.doubleValue(),
                    rest.subtract(new BigDecimal(rest.doubleValue())).doubleValue());
        } else if (value instanceof Long number) {
            return Math.abs((double) number) < 0x1p53 ? number((double) number, 0, 0) : of(BigDecimal.valueOf(number));
        } else if (value instanceof Number number) {
            return number(number.doubleValue(), 0, 0);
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
        byte[] text = (value instanceof String plain ? plain : TEXT.of(value)).getBytes(UTF_8);
        // Shifting each byte frees zero to end the text, so that a prefix also sorts right when descending.
        byte[] key = new byte[text.length + 2];
        key[0] = OTHER;
        for (int i = 0; i < text.length; i++) {
            key[i + 1] = (byte) (text[i] + 1);
        }
        return key;
    }

    private static byte[] number(double... parts) {
        ByteBuffer key = ByteBuffer.allocate(1 + parts.length * Long.BYTES).put(NUMBER);
        for (double part : parts) {
            long bits = Double.doubleToLongBits(part);
            key.putLong(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
        }
        return key.array();
    }
}
