package app.tidemark.ui.data;

import app.tidemark.changes.ChangeFeedService;
import app.tidemark.changes.TableRows;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Field;
import app.tidemark.model.Timeline;
import app.tidemark.snippet.SnapshotSnippet;
import app.tidemark.snippet.Snippet;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.filter.FilterModel;
import app.tidemark.ui.grid.PagedGrid;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import app.tidemark.ui.task.LoadState;
import app.tidemark.ui.task.RowsHolder;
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
    private final UiContext context;
    private final TableModel table;
    private final LatestTaskRunner runner;
    private final FilterModel filters = new FilterModel();
    private final ObjectProperty<Optional<ChangeQuery.Sort>> sort = new SimpleObjectProperty<>(Optional.empty());
    private final LongProperty version;
    private final boolean editable;
    private final ObjectProperty<Snippet> code = new SimpleObjectProperty<>();
    private String checkedCondition = "";
    private boolean followingLatest;
    private final ReadOnlyObjectWrapper<LoadState<Result>> state =
            new ReadOnlyObjectWrapper<>(new LoadState.Loading<>());
    private final RowsHolder rows = new RowsHolder();
    // Used only by background tasks, which never overlap.
    private List<Object> rowsKey = List.of();

    /** @param truncated whether the table has more rows than were read */
    record Result(ChangeList list, boolean truncated, PagedGrid.Scroll scroll) {}

    /** @param editable for the playground, whose rows stay in the order of their ids and follow the latest version */
    DataModel(UiContext context, TableModel table, boolean editable) {
        this.editable = editable;
        this.context = context;
        this.table = table;
        runner = context.tasks().newRunner();
        version = new SimpleLongProperty(table.latestVersion());
        Listeners.watch(this::load, version, filters.filter(), sort);
        table.timeline().addListener((timeline, before, after) -> {
            if (!table.current().isContinuationOf(before.orElseThrow())) {
                version.set(table.latestVersion());
                load();
            } else if (editable
                    && version.get() == before.orElseThrow().latest().version()) {
                followingLatest = true;
                version.set(table.latestVersion());
                followingLatest = false;
            }
        });
        Listeners.watch(
                () -> code.set(new SnapshotSnippet(
                        table.current(), version.get(), filters.forCode(checkedCondition), sort.get())),
                version,
                state);
    }

    FilterModel filters() {
        return filters;
    }

    ObjectProperty<Optional<ChangeQuery.Sort>> sort() {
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
        Timeline timeline = table.current();
        long wanted = version.get();
        ChangeFilter filter = filters.filter().get();
        Optional<Field> id = timeline.table().schema().named("id").filter(column -> editable);
        Optional<ChangeQuery.Sort> order =
                sort.get().or(() -> id.map(column -> new ChangeQuery.Sort(column.id(), false)));
        PagedGrid.Scroll scroll = followingLatest ? PagedGrid.Scroll.SAME : PagedGrid.Scroll.TOP;
        if (!followingLatest) {
            state.set(new LoadState.Loading<>());
        }
        ChangeFeedService changes = context.services().changes();
        runner.start(
                cancellation -> {
                    List<Object> source = List.of(timeline.table().id(), wanted, filter.where());
                    TableRows known = rows.current()
                            .filter(held -> rowsKey.equals(source))
                            .orElseGet(() ->
                                    rows.replace(() -> changes.rowsAt(timeline, wanted, filter.where(), cancellation)));
                    rowsKey = source;
                    return new Result(known.list(filter.search(), order, cancellation), known.isCut(), scroll);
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
        runner.enqueue(rows::release);
    }
}
