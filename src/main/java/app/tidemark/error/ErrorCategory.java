package app.tidemark.error;

/** What kind of failure an {@link ErrorCode} stands for. This decides the exit status, and whether a tail retries. */
public enum ErrorCategory {
    /** The request would be wrong for any table. The command line exits with 2. */
    USAGE,
    /** The user has something to correct, such as a path, a permission or a setting. */
    USER,
    /** A table, a log, a checkpoint or a stored file is damaged, unsupported or unexpectedly changed. */
    DATA,
    /** The same work may succeed a moment later, as when a drive stalls. A tail retries a few times. */
    TRANSIENT,
    /** A server is unreachable or overloaded, and will probably be back. A tail retries for longer. */
    OUTAGE,
    /** A fault in Tidemark. */
    BUG
}
