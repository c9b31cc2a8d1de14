package app.tidemark.ui.data;

import app.tidemark.changes.Changes;
import app.tidemark.changes.TableRows;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Filter;
import app.tidemark.model.Query;
import app.tidemark.model.Timeline;
import app.tidemark.teach.code.DataCode;
import app.tidemark.teach.code.Snippet;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.LoadState;
import app.tidemark.ui.common.RowsHolder;
import app.tidemark.ui.common.TableModel;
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

/** The view model of the Data screen: the chosen version and its rows. */
final class DataModel implements AutoCloseable {
    private final Desk context;
    private final TableModel table;
    private final Lane runner;
    private final FilterModel filters = new FilterModel();
    private final ObjectProperty<Optional<Query.Sort>> sort = new SimpleObjectProperty<>(Optional.empty());
    private final LongProperty version;
    private final boolean editable;
    private final ObjectProperty<Snippet> code = new SimpleObjectProperty<>();
    private String checkedCondition = "";
    private boolean keepingUp;
    private final ReadOnlyObjectWrapper<LoadState<Result>> state =
            new ReadOnlyObjectWrapper<>(new LoadState.Loading<>());
    private final RowsHolder rows = new RowsHolder();
    // Used only by background tasks, which never overlap.
    private List<Object> rowsAreOf = List.of();

    /** @param truncated whether the table has more rows than were read */
    record Result(ChangeList list, boolean truncated, Grid.Place place) {}

    /** @param editable for the playground, whose rows stay in the order of their ids and follow the latest version */
    DataModel(Desk context, TableModel table, boolean editable) {
        this.editable = editable;
        this.context = context;
        this.table = table;
        runner = context.tasks().newLane();
        version = new SimpleLongProperty(table.now().latest().version());
        Listeners.watch(this::load, version, filters.filter(), sort);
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
        Listeners.watch(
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

    ReadOnlyObjectProperty<LoadState<Result>> state() {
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
            state.set(new LoadState.Loading<>());
        }
        Changes changes = context.services().changes();
        runner.start(
                cancellation -> {
                    List<Object> source = List.of(timeline.table().id(), wanted, filter.where());
                    TableRows known = rows.current()
                            .filter(held -> rowsAreOf.equals(source))
                            .orElseGet(() ->
                                    rows.replace(() -> changes.rowsAt(timeline, wanted, filter.where(), cancellation)));
                    rowsAreOf = source;
                    return new Result(known.list(filter.search(), order, cancellation), known.isCut(), place);
                },
                result -> {
                    checkedCondition = filter.where();
                    state.set(new LoadState.Loaded<>(result));
                },
                problem -> state.set(new LoadState.Failed<>(problem)));
    }

    void cancel() {
        runner.cancel();
        state.set(new LoadState.Cancelled<>());
    }

    @Override
    public void close() {
        runner.cancel();
        runner.afterwards(rows::release);
    }
}
