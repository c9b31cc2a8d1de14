package app.tidemark.model;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cell values that the JDK has no type for. The others are null, {@link Boolean}, {@link Long} (every whole
 * number), {@link Float}, {@link Double}, {@link BigDecimal}, {@link String}, {@link LocalDate}, {@link Instant},
 * {@link LocalDateTime} and {@link List}.
 */
public sealed interface Value {
    record Binary(ByteBuffer bytes) implements Value {
        public static Binary of(byte[] bytes) {
            return new Binary(ByteBuffer.wrap(bytes).asReadOnlyBuffer());
        }

        public byte[] toArray() {
            byte[] copy = new byte[bytes.remaining()];
            bytes.get(bytes.position(), copy);
            return copy;
        }
    }

    record Struct(List<String> names, List<@Nullable Object> values) implements Value {}

    /** A map, in the order in which it is stored. */
    record MapEntries(List<@Nullable Object> keys, List<@Nullable Object> values) implements Value {}

    record Variant(String json) implements Value {}
}
