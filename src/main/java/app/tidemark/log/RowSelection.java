package app.tidemark.log;

import java.io.Serializable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The rows to read from a file, by row index: only the listed ones, or all but those. */
public record RowSelection(Roaring64NavigableMap listed, boolean onlyListed) implements Serializable {

    public boolean contains(long index) {
        return listed.contains(index) == onlyListed;
    }

    public boolean isAll() {
        return !onlyListed && listed.isEmpty();
    }

    /** The highest index that can be selected. */
    public long last() {
        if (!onlyListed) {
            return Long.MAX_VALUE;
        }
        return listed.isEmpty() ? -1 : listed.last();
    }
}
