package app.tidemark.changes.direct;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.io.api.Binary;

/** One primitive value as Parquet stores it: the current value of a column, or a bound from its statistics. */
interface ParquetValue {
    boolean getBoolean();

    int getInteger();

    long getLong();

    float getFloat();

    double getDouble();

    Binary getBinary();

    /** A value in Parquet's plain encoding. */
    record Plain(ByteBuffer bytes) implements ParquetValue {
        public Plain {
            bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
        }

        @Override
        public boolean getBoolean() {
            return bytes.get(0) != 0;
        }

        @Override
        public int getInteger() {
            return bytes.getInt(0);
        }

        @Override
        public long getLong() {
            return bytes.getLong(0);
        }

        @Override
        public float getFloat() {
            return bytes.getFloat(0);
        }

        @Override
        public double getDouble() {
            return bytes.getDouble(0);
        }

        @Override
        public Binary getBinary() {
            return Binary.fromConstantByteBuffer(bytes);
        }
    }
}
