package app.tidemark.ui.filter;

import app.tidemark.model.Effect;
import app.tidemark.model.Filter;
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
    private final ObjectProperty<Filter> filter = new SimpleObjectProperty<>(Filter.NONE);
    private final StringProperty typed = new SimpleStringProperty("");

    public FilterModel() {
        // Raw rows aren't paired, so none of them has a changed column.
        view.subscribe(kind -> filter.set(kind == ViewKind.RAW ? filter.get().withChangedColumn("") : filter.get()));
    }

    public ObjectProperty<ViewKind> view() {
        return view;
    }

    public ReadOnlyObjectProperty<Filter> filter() {
        return filter;
    }

    StringProperty typed() {
        return typed;
    }

    void applyTyped() {
        filter.set(filter.get().withTyped(typed.get()));
    }

    void setShown(Effect effect, boolean shown) {
        Set<Effect> hidden = new HashSet<>(filter.get().hidden());
        if (shown ? hidden.remove(effect) : hidden.add(effect)) {
            filter.set(filter.get().withHidden(hidden));
        }
    }

    /**
     * The filter for the code panel. It includes a condition only once Spark has accepted it as one expression.
     *
     * @param checked the last condition that ran without an error
     */
    public Filter forCode(String checked) {
        Filter now = filter.get();
        return now.where().equals(checked) ? now : new Filter(now.hidden(), now.changedColumn(), now.search(), "");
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
        filter.set(Filter.NONE);
    }
}
