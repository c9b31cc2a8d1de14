package app.tidemark.changes.direct;

/** Thrown for a feature of a table or file that the direct reader leaves to Spark. */
final class UnsupportedReadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnsupportedReadException(String what) {
        super(what, null, false, false);
    }
}
