package app.tidemark.model;

import java.io.Serializable;
import java.util.Set;

/** What a program must support to read a table, and to write to it. */
public record Protocol(int readerVersion, int writerVersion, Set<String> readerFeatures, Set<String> writerFeatures)
        implements Serializable {
    /** From this writer version on, a table lists its features by name. */
    public static final int WRITER_WITH_FEATURES = 7;

    private static final int WRITER_WITH_FEED = 4;

    public boolean supportsFeed() {
        return writerVersion >= WRITER_WITH_FEATURES
                ? writerFeatures.contains("changeDataFeed")
                : writerVersion >= WRITER_WITH_FEED;
    }
}
