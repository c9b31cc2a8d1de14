package app.tidemark.stream;

/** Delta's stream failed by itself, outside the delivery of a batch. */
final class QueryFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    QueryFailedException(Throwable cause) {
        super(cause);
    }
}
