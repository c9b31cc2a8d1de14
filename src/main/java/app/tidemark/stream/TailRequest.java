package app.tidemark.stream;

import app.tidemark.model.Destination;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The source, destination and options of a tail to open.
 *
 * @param source a table's log, or an open source of another kind
 * @param start empty to resume from the checkpoint, or to start now if there is none
 * @param restart whether to discard the checkpoint's position
 */
public record TailRequest<S>(
        S source,
        Optional<TailStart> start,
        Destination destination,
        TailSettings settings,
        Keeping keeping,
        boolean restart) {
    public TailRequest(
            S source, Optional<TailStart> start, Destination destination, TailSettings settings, Keeping keeping) {
        this(source, start, destination, settings, keeping, false);
    }

    /** Where the checkpoint is stored. */
    public sealed interface Keeping {
        /** In a folder that the user chose. An existing checkpoint there overrides the start. */
        record In(Path folder) implements Keeping {}

        /** In Tidemark's own folder for this table and destination. */
        record Managed() implements Keeping {}

        /** In a temporary folder that is deleted when the process ends. */
        record Temporary() implements Keeping {}
    }
}
