package app.tidemark.ui.data;

import app.tidemark.changes.TableRows;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Filter;
import app.tidemark.model.Position;
import app.tidemark.model.PositionParser;
import app.tidemark.model.Problem;
import app.tidemark.model.Query;
import app.tidemark.model.Ranges;
import app.tidemark.model.Timeline;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.filter.FilterModel;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyLongWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The chosen version, and its rows. */
final class DataModel implements AutoCloseable {
    private final Desk desk;
    private final TableModel table;
    private final Lane lane;
    private final FilterModel filters = new FilterModel();
    private final ObjectProperty<Optional<Query.Sort>> sort = new SimpleObjectProperty<>(Optional.empty());
    private final ReadOnlyLongWrapper version;
    private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(new State.Loading());
    // Touched only by the lane's jobs, which never overlap.
    private @Nullable TableRows rows;
    private List<Object> rowsAreOf = List.of();

    sealed interface State {
        record Loading() implements State {}

        /** @param cut whether the table has more rows than were read */
        record Showing(ChangeList list, boolean cut) implements State {}

        record Failed(Problem problem) implements State {}

        record Cancelled() implements State {}
    }

    DataModel(Desk desk, TableModel table) {
        this.desk = desk;
        this.table = table;
        lane = desk.tasks().newLane();
        version = new ReadOnlyLongWrapper(table.now().latest().version());
        Ui.watch(this::load, version, filters.filter(), sort);
        table.timeline().addListener((timeline, before, after) -> {
            if (!table.now().continues(before.orElseThrow())) {
                version.set(table.now().latest().version());
                load();
            }
        });
    }

    FilterModel filters() {
        return filters;
    }

    ObjectProperty<Optional<Query.Sort>> sort() {
        return sort;
    }

    ReadOnlyLongProperty version() {
        return version.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<State> state() {
        return state.getReadOnlyProperty();
    }

    void choose(long wanted) {
        version.set(Math.max(
                table.now().first().version(), Math.min(table.now().latest().version(), wanted)));
    }

    /** Throws a {@link Problem} for text that names no version of this table. */
    void choose(String typed) {
        version.set(Ranges.end(
                table.now(),
                typed.isBlank() ? Position.LATEST : PositionParser.inLocalTime().parse(typed)));
    }

    void load() {
        Timeline timeline = table.now();
        long wanted = version.get();
        Filter filter = filters.filter().get();
        Optional<Query.Sort> order = sort.get();
        state.set(new State.Loading());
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
                    return new State.Showing(known.list(filter.search(), order, cancellation), known.isCut());
                },
                state::set,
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
