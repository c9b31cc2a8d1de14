package app.tidemark.source.sqlcdc;

import app.tidemark.source.SourceJson;
import java.math.BigInteger;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A log sequence number: ten bytes, which compare as one unsigned number. */
record Lsn(BigInteger value) {
    static final Lsn ZERO = new Lsn(BigInteger.ZERO);

    private static final int HEX = 16;

    /** The JSON form of a position, where {@code next} is the first unread LSN. */
    private record Stored(String next) {}

    /** SQL NULL, which means that nothing has been captured, becomes zero. */
    static Lsn of(byte @Nullable [] bytes) {
        return bytes == null ? ZERO : new Lsn(new BigInteger(1, bytes));
    }

    static Lsn parse(String position) {
        return new Lsn(
                new BigInteger(SourceJson.read(position, Stored.class).next().substring(2), HEX));
    }

    String position() {
        return SourceJson.write(new Stored(toString()));
    }

    byte[] bytes() {
        return HexFormat.of().parseHex(toString().substring(2));
    }

    Lsn next() {
        return new Lsn(value.add(BigInteger.ONE));
    }

    Lsn atLeast(Lsn other) {
        return isBefore(other) ? other : this;
    }

    boolean isBefore(Lsn other) {
        return value.compareTo(other.value) < 0;
    }

    /** The T-SQL literal. */
    @Override
    public String toString() {
        return String.format("0x%020X", value);
    }
}
