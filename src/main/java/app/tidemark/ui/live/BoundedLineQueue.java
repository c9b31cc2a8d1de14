package app.tidemark.ui.live;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.model.Gap;
import app.tidemark.model.Line;
import app.tidemark.tail.BatchHeading;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tail's newest lines, limited in number and size, with a count of the evicted rows. Not thread-safe. */
final class BoundedLineQueue {
    static final int MAX_LINES = 10_000;
    private static final long MAX_BYTES = 48L << 20;

    private final Deque<Item> items = new ArrayDeque<>();
    private long bytes;
    private long evictedRows;
    private @Nullable Line firstHeading;

    /** Holds either a heading or note, or a change. */
    record Item(@Nullable Line line, @Nullable StoredChange change) {
        static Item of(Line line) {
            return new Item(line, null);
        }

        static Item of(StoredChange change) {
            return new Item(null, change);
        }

        long bytes() {
            return change == null
                    ? 0
                    : (change.before() == null ? 0L : change.before().bytes())
                            + (change.after() == null ? 0 : change.after().bytes());
        }

        Line decode() {
            return change == null ? requireNonNull(line) : change.decode();
        }
    }

    BoundedLineQueue copy() {
        BoundedLineQueue copy = new BoundedLineQueue();
        copy.items.addAll(items);
        copy.bytes = bytes;
        copy.evictedRows = evictedRows;
        copy.firstHeading = firstHeading;
        return copy;
    }

    /** A gap that directly follows another is merged with it. */
    void add(Line line) {
        if (line instanceof Gap gap
                && !items.isEmpty()
                && items.getLast().line() instanceof Gap last
                && last.coverage() == gap.coverage()
                && last.versions().to() + 1 == gap.versions().from()) {
            items.removeLast();
            push(Item.of(new Gap(last.versions().including(gap.versions().to()), gap.coverage())));
        } else {
            push(Item.of(line));
        }
    }

    void add(StoredChange change) {
        push(Item.of(change));
    }

    /** Keeps the headings of batches with no matching rows from evicting rows. */
    void dropEmptyHeading() {
        if (!items.isEmpty() && items.getLast().line() instanceof BatchHeading) {
            items.removeLast();
        }
    }

    /** Counts rows that were never read because they would be evicted at once. */
    void countAsEvicted(long rows) {
        evictedRows += rows;
    }

    private void push(Item item) {
        items.add(item);
        bytes += item.bytes();
        while (items.size() > MAX_LINES || (bytes > MAX_BYTES && items.size() > 1)) {
            Item oldest = items.remove();
            bytes -= oldest.bytes();
            evictedRows +=
                    oldest.change() == null ? 0 : oldest.change().counts().rows();
            firstHeading = oldest.line() instanceof BatchHeading ? oldest.line() : firstHeading;
        }
    }

    long evictedRows() {
        return evictedRows;
    }

    /** Returns the lines, preceded by the heading of the first line's batch. */
    List<Item> items() {
        List<Item> all = new ArrayList<>();
        if (firstHeading != null && !items.isEmpty() && !(items.getFirst().line() instanceof BatchHeading)) {
            all.add(Item.of(firstHeading));
        }
        all.addAll(items);
        return all;
    }
}
