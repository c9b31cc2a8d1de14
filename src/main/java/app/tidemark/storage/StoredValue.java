package app.tidemark.storage;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** A value that is kept between runs. A failure to read or keep it is a {@link TidemarkException}. */
public interface StoredValue<T> {
    T load();

    void update(UnaryOperator<T> change);

    /** A value that is kept only in memory. */
    static <T> StoredValue<T> inMemory(T first) {
        AtomicReference<T> value = new AtomicReference<>(first);
        return new StoredValue<>() {
            @Override
            public T load() {
                return requireNonNull(value.get());
            }

            @Override
            public void update(UnaryOperator<T> change) {
                value.updateAndGet(change);
            }
        };
    }
}
