package app.tidemark.ui.filter;

import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ViewKind;
import java.util.HashSet;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The chosen view and filter. */
public final class FilterModel {
    private final ObjectProperty<ViewKind> view = new SimpleObjectProperty<>(ViewKind.PAIRED);
    private final ObjectProperty<ChangeFilter> filter = new SimpleObjectProperty<>(ChangeFilter.NONE);
    private final StringProperty typed = new SimpleStringProperty("");

    public FilterModel() {
        // Raw rows aren't paired, so none of them has a changed column.
        view.subscribe(kind -> filter.set(kind == ViewKind.RAW ? filter.get().withChangedColumn("") : filter.get()));
    }

    public ObjectProperty<ViewKind> view() {
        return view;
    }

    public ReadOnlyObjectProperty<ChangeFilter> filter() {
        return filter;
    }

    StringProperty typed() {
        return typed;
    }

    void applyTyped() {
        filter.set(filter.get().withTyped(typed.get()));
    }

    void setShown(ChangeOperation operation, boolean shown) {
        Set<ChangeOperation> hidden = new HashSet<>(filter.get().hidden());
        if (shown ? hidden.remove(operation) : hidden.add(operation)) {
            filter.set(filter.get().withHidden(hidden));
        }
    }

    /**
     * The filter for the code panel. It includes a condition only once Spark has accepted it as one expression.
     *
     * @param checked the last condition that ran without an error
     */
    public ChangeFilter forCode(String checked) {
        ChangeFilter now = filter.get();
        return now.where().equals(checked)
                ? now
                : new ChangeFilter(now.hidden(), now.changedColumn(), now.search(), "");
    }

    /** "" for any column. */
    public void setChangedColumn(String id) {
        if (view.get() == ViewKind.RAW && !id.isEmpty()) {
            view.set(ViewKind.PAIRED);
        }
        filter.set(filter.get().withChangedColumn(id));
    }

    public void reset() {
        typed.set("");
        filter.set(ChangeFilter.NONE);
    }
}
