package app.tidemark.source.pull;

import app.tidemark.source.SourceEvent;
import java.util.function.Consumer;

/** Fetches the events that follow a position. */
public interface EventFetcher {
    /**
     * Returns the position after the last event, or the same position if nothing is new.
     *
     * @param limit the maximum number of events, which may be exceeded only to finish a transaction
     */
    String pull(String position, long limit, Consumer<SourceEvent> out);
}
