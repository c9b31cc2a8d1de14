package app.tidemark.source;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.VersionSpec;
import app.tidemark.tail.SourceConnection;
import app.tidemark.tail.TailStart;
import java.time.Instant;

/** An open source, with its connection and its kind. */
public record OpenSource(SourceConnection connection, SourceKind kind, Source source) implements AutoCloseable {

    /** Converts a tail's start to a position, and throws if this source does not support it. */
    public static VersionSpec startPosition(TailStart start, SourceConnection connection, SourceKind kind) {
        VersionSpec position = start instanceof TailStart.At at ? at.position() : VersionSpec.LATEST;
        if (start instanceof TailStart.Snapshot || position instanceof VersionSpec.Version) {
            throw ErrorCode.SOURCE_START.exception(connection.name());
        }
        if (!(position instanceof VersionSpec.Latest) && !kind.canStartInPast(connection)) {
            throw ErrorCode.SOURCE_ONLY_NOW.exception(connection.name());
        }
        if (position instanceof VersionSpec.Time time && time.start().isAfter(Instant.now())) {
            throw ErrorCode.SOURCE_FUTURE.exception(time.typed());
        }
        return position;
    }

    public String locate(TailStart start, Cancellation cancellation) {
        return source.locate(startPosition(start, connection, kind), cancellation);
    }

    @Override
    public void close() {
        source.close();
    }
}
