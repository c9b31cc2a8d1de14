package app.tidemark.ui.grid;

import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/**
 * The selected rows, as their two ends. The table view's own multiple selection would make an object for each of
 * millions of rows.
 */
final class Marks {
    private final ReadOnlyObjectWrapper<Range> range = new ReadOnlyObjectWrapper<>(new Range(-1, -1));

    record Range(int anchor, int lead) {
        int first() {
            return Math.min(anchor, lead);
        }

        int count() {
            return lead < 0 ? 0 : Math.abs(lead - anchor) + 1;
        }
    }

    ReadOnlyObjectProperty<Range> range() {
        return range.getReadOnlyProperty();
    }

    void moveTo(int row, boolean extend) {
        range.set(new Range(
                extend && row >= 0 && range.get().anchor() >= 0 ? range.get().anchor() : row, row));
    }

    void all(int rows) {
        range.set(new Range(0, rows - 1));
    }

    boolean includes(int row) {
        return row >= range.get().first()
                && row < range.get().first() + range.get().count();
    }
}
