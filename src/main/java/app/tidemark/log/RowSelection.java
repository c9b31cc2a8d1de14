package app.tidemark.log;

import java.io.Serializable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The rows of a file that count, by their index in it: only the listed ones, or all but those. */
public record RowSelection(Roaring64NavigableMap listed, boolean onlyListed) implements Serializable {

    public boolean contains(long index) {
        return listed.contains(index) == onlyListed;
    }

    public boolean isAll() {
        return !onlyListed && listed.isEmpty();
    }

    /** The index after which no row counts. */
    public long last() {
        if (!onlyListed) {
            return Long.MAX_VALUE;
        }
        return listed.isEmpty() ? -1 : listed.last();
    }
}
