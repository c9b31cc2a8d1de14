package app.tidemark.ui.grid;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableListBase;
import org.jspecify.annotations.Nullable;

/** A virtual list of the numbers from 0 up to a size, used as a table view's items. */
final class IndexList extends ObservableListBase<Integer> {
    private int size;

    @Override
    public Integer get(int index) {
        return Objects.checkIndex(index, size);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int indexOf(@Nullable Object item) {
        return item instanceof Integer index && index >= 0 && index < size ? index : -1;
    }

    @Override
    public boolean contains(@Nullable Object item) {
        return indexOf(item) >= 0;
    }

    void resize(int newSize) {
        int oldSize = size;
        size = newSize;
        if (newSize != oldSize) {
            fireChange(new Resize(oldSize, newSize));
        }
    }

    /** JavaFX's own change builder would copy each of millions of removed items. */
    private final class Resize extends ListChangeListener.Change<Integer> {
        private final int oldSize;
        private final int newSize;
        private boolean seen;

        Resize(int oldSize, int newSize) {
            super(IndexList.this);
            this.oldSize = oldSize;
            this.newSize = newSize;
        }

        @Override
        public boolean next() {
            boolean first = !seen;
            seen = true;
            return first;
        }

        @Override
        public void reset() {
            seen = false;
        }

        @Override
        public int getFrom() {
            return Math.min(oldSize, newSize);
        }

        @Override
        public int getTo() {
            return newSize;
        }

        @Override
        public List<Integer> getRemoved() {
            return Collections.nCopies(Math.max(0, oldSize - newSize), -1);
        }

        @Override
        protected int[] getPermutation() {
            return new int[0];
        }
    }
}
