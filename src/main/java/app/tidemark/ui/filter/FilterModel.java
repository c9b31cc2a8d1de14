package app.tidemark.ui.filter;

import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ViewKind;
import java.util.Collection;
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

    public StringProperty typed() {
        return typed;
    }

    void applyTyped() {
        filter.set(filter.get().withTyped(typed.get()));
    }

    public void setShown(ChangeOperation operation, boolean shown) {
        filter.set(filter.get().withShown(operation, shown));
    }

    /** @param text what the search field is to show. It must be the source of the filter's search or condition. */
    public void set(ChangeFilter next, String text) {
        typed.set(text);
        filter.set(next);
    }

    public void setIgnored(Collection<String> ids) {
        filter.set(filter.get().withIgnored(ids));
    }

    /**
     * The filter for the code panel. It includes a condition only once Spark has accepted it as one expression.
     *
     * @param checked the last condition that ran without an error
     */
    public ChangeFilter forCode(String checked) {
        ChangeFilter now = filter.get();
        return now.where().equals(checked) ? now : now.withWhere("");
    }

    /** "" for any column. */
    public void setChangedColumn(String id) {
        if (view.get() == ViewKind.RAW && !id.isEmpty()) {
            view.set(ViewKind.PAIRED);
        }
        filter.set(filter.get().withChangedColumn(id));
    }

    /** The ignored columns stay. */
    public void reset() {
        set(filter.get().cleared(), "");
    }
}
