package app.tidemark.ui.data;

import app.tidemark.changes.TableRows;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Filter;
import app.tidemark.model.Problem;
import app.tidemark.model.Query;
import app.tidemark.model.Timeline;
import app.tidemark.teach.code.DataCode;
import app.tidemark.teach.code.Snippet;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.filter.FilterModel;
import app.tidemark.ui.grid.Grid;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The chosen version, and its rows. */
final class DataModel implements AutoCloseable {
    private final Desk desk;
    private final TableModel table;
    private final Lane lane;
    private final FilterModel filters = new FilterModel();
    private final ObjectProperty<Optional<Query.Sort>> sort = new SimpleObjectProperty<>(Optional.empty());
    private final LongProperty version;
    private final boolean editable;
    private final ObjectProperty<Snippet> code = new SimpleObjectProperty<>();
    private String checkedCondition = "";
    private boolean keepingUp;
    private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(new State.Loading());
    // Touched only by the lane's jobs, which never overlap.
    private @Nullable TableRows rows;
    private List<Object> rowsAreOf = List.of();

    sealed interface State {
        record Loading() implements State {}

        /** @param cut whether the table has more rows than were read */
        record Showing(ChangeList list, boolean cut, Grid.Place place) implements State {}

        record Failed(Problem problem) implements State {}

        record Cancelled() implements State {}
    }

    /** @param editable for the playground, whose rows stay in the order of their ids and follow the latest version */
    DataModel(Desk desk, TableModel table, boolean editable) {
        this.editable = editable;
        this.desk = desk;
        this.table = table;
        lane = desk.tasks().newLane();
        version = new SimpleLongProperty(table.now().latest().version());
        Ui.watch(this::load, version, filters.filter(), sort);
        table.timeline().addListener((timeline, before, after) -> {
            if (!table.now().continues(before.orElseThrow())) {
                version.set(table.now().latest().version());
                load();
            } else if (editable
                    && version.get() == before.orElseThrow().latest().version()) {
                keepingUp = true;
                version.set(table.now().latest().version());
                keepingUp = false;
            }
        });
        Ui.watch(
                () -> code.set(new DataCode(table.now(), version.get(), filters.forCode(checkedCondition), sort.get())),
                version,
                state);
    }

    FilterModel filters() {
        return filters;
    }

    ObjectProperty<Optional<Query.Sort>> sort() {
        return sort;
    }

    LongProperty version() {
        return version;
    }

    ObservableValue<Snippet> code() {
        return code;
    }

    ReadOnlyObjectProperty<State> state() {
        return state.getReadOnlyProperty();
    }

    void load() {
        Timeline timeline = table.now();
        long wanted = version.get();
        Filter filter = filters.filter().get();
        Optional<Query.Sort> order = sort.get()
                .or(() -> timeline.table()
                        .schema()
                        .named("id")
                        .filter(id -> editable)
                        .map(id -> new Query.Sort(id.id(), false)));
        Grid.Place place = keepingUp ? Grid.Place.SAME : Grid.Place.TOP;
        if (!keepingUp) {
            state.set(new State.Loading());
        }
        lane.start(
                cancellation -> {
                    List<Object> source = List.of(timeline.table().id(), wanted, filter.where());
                    TableRows known = rows;
                    if (known == null || !rowsAreOf.equals(source)) {
                        dropRows();
                        known = desk.services().changes().rowsAt(timeline, wanted, filter.where(), cancellation);
                        rows = known;
                        rowsAreOf = source;
                    }
                    return new State.Showing(known.list(filter.search(), order, cancellation), known.isCut(), place);
                },
                showing -> {
                    checkedCondition = filter.where();
                    state.set(showing);
                },
                problem -> state.set(new State.Failed(problem)));
    }

    void cancel() {
        lane.cancel();
        state.set(new State.Cancelled());
    }

    private void dropRows() {
        if (rows != null) {
            rows.close();
            rows = null;
        }
    }

    @Override
    public void close() {
        lane.cancel();
        lane.afterwards(this::dropRows);
    }
}
