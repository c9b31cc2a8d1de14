package app.tidemark.testing;

/** Values for a test class's {@code @Order}, which keep all threads busy to the end. No test depends on the order. */
public final class TestOrder {
    /** First, so that the short classes fill the gaps at the end. */
    public static final int LONG_RUNNING = 1;

    /** Window tests cannot overlap. One of JUnit's threads works backwards from the last class, and so takes them all. */
    public static final int WINDOW = Integer.MAX_VALUE;

    private TestOrder() {}
}
