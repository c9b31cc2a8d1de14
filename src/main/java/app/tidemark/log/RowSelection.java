package app.tidemark.log;

import java.io.Serializable;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The rows to read from a file, by row index: only the listed ones, or all but those. */
public record RowSelection(Roaring64NavigableMap listed, boolean onlyListed) implements Serializable {

    public boolean contains(long index) {
        return listed.contains(index) == onlyListed;
    }

    public boolean isAll() {
        return !onlyListed && listed.isEmpty();
    }

    public boolean isEmpty() {
        return onlyListed && listed.isEmpty();
    }

    /** The selected rows among {@code count} from {@code start} on, counted from {@code start}. */
    public RoaringBitmap within(long start, long count) {
        RoaringBitmap rows = new RoaringBitmap();
        listed.forEach(index -> {
            if (index >= start && index < start + count) {
                rows.add(Math.toIntExact(index - start));
            }
        });
        if (!onlyListed) {
            rows.flip(0, count);
        }
        return rows;
    }
}
