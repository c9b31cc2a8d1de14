package app.tidemark.parquet;

/** Thrown for a feature of a table or file that the direct reader leaves to Spark. */
public final class UnsupportedReadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnsupportedReadException(String what) {
        super(what, null, false, false);
    }
}
