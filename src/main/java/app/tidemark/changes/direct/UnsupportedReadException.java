package app.tidemark.changes.direct;

/** Something about a file that only Spark can be trusted with. */
final class UnsupportedReadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnsupportedReadException(String what) {
        super(what, null, false, false);
    }
}
