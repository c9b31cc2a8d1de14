package app.tidemark.ui.task;

import app.tidemark.error.TidemarkException;
import java.util.Optional;

/** The state of a value that is loaded in the background. */
public sealed interface LoadState<T> {
    record Idle<T>() implements LoadState<T> {}

    record Loading<T>() implements LoadState<T> {}

    record Loaded<T>(T value) implements LoadState<T> {}

    record Failed<T>(TidemarkException problem) implements LoadState<T> {}

    record Cancelled<T>() implements LoadState<T> {}

    default Optional<T> result() {
        return this instanceof Loaded<T> loaded ? Optional.of(loaded.value()) : Optional.empty();
    }

    default boolean isLoading() {
        return this instanceof Loading;
    }
}
