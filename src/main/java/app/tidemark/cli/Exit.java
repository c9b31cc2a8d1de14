package app.tidemark.cli;

/** The exit statuses. */
final class Exit {
    static final int COMPLETE = 0;
    static final int FAILED = 1;
    static final int WRONG_USAGE = 2;
    static final int INCOMPLETE = 3;

    private Exit() {}
}
