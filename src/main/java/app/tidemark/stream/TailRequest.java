package app.tidemark.stream;

import app.tidemark.model.Destination;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What to tail, and where to.
 *
 * @param source a table's log, or the link to another source
 * @param start absent to go on from the checkpoint, or from now if there is none
 * @param restart whether to forget the checkpoint's position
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

    /** Where the checkpoint lives. */
    public sealed interface Keeping {
        /** In a folder of the user's. One that is already in use wins over the start. */
        record In(Path folder) implements Keeping {}

        /** In Tidemark's own folder for this table and destination. */
        record Managed() implements Keeping {}

        /** Nowhere, once the process has ended. */
        record Temporary() implements Keeping {}
    }
}
