package app.tidemark.log;

import java.util.List;

/** The sizes of the files that a stream reads for one commit, in the order in which it takes them. */
public record FeedFileSizes(List<Long> sizes, Kind kind, boolean removesFiles) {
    /** Only plain data files can be spread over several batches. */
    public enum Kind {
        DATA_FILES,
        CHANGE_FILES,
        DELETION_VECTORS
    }
}
