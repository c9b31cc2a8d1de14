package app.tidemark.source;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Position;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.TailStart;
import java.time.Instant;

/** An open source, with its connection and its kind. */
public record Link(SourceConnection connection, SourceKind kind, Source source) implements AutoCloseable {

    /** Converts a tail's start to a position, and throws if this source does not support it. */
    public static Position placeOf(TailStart start, SourceConnection connection, SourceKind kind) {
        Position position = start instanceof TailStart.At at ? at.position() : Position.LATEST;
        if (start instanceof TailStart.Snapshot || position instanceof Position.Version) {
            throw Problem.usage("problem.source.start", connection.name());
        }
        if (!(position instanceof Position.Latest) && !kind.hasPast(connection)) {
            throw Problem.usage("problem.source.onlyNow", connection.name());
        }
        if (position instanceof Position.Time time && time.start().isAfter(Instant.now())) {
            throw Problem.usage("problem.source.future", time.typed());
        }
        return position;
    }

    public String locate(TailStart start, Cancellation cancellation) {
        return source.locate(placeOf(start, connection, kind), cancellation);
    }

    @Override
    public void close() {
        source.close();
    }
}
