package app.tidemark.changes.store;

import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.unsafe.Platform;

/** Spark's implementation of the 64-bit xxHash. */
public final class XxHash {
    private XxHash() {}

    public static long of(long value, long seed) {
        return XXH64.hashLong(value, seed);
    }

    public static long of(byte[] bytes, long seed) {
        return XXH64.hashUnsafeBytes(bytes, Platform.BYTE_ARRAY_OFFSET, bytes.length, seed);
    }
}
