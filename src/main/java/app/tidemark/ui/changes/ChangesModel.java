package app.tidemark.ui.changes;

import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Field;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.snippet.ChangesSnippet;
import app.tidemark.snippet.Snippet;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.filter.FilterModel;
import app.tidemark.ui.grid.PagedGrid;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import app.tidemark.ui.task.LoadState;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyLongWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The view model of the Changes screen: what it lists and how, and the list that was loaded for that. */
final class ChangesModel implements RangeModel.Listener, AutoCloseable {
    private static final Duration OLDER_COMMITS_DELAY = Duration.ofMillis(300);

    private final TableModel table;
    private final LatestTaskRunner runner;
    private final ListingReader reader;
    private final RangeModel versions;
    private final FilterModel filters = new FilterModel();
    private final SavedViewModel saved;
    private final BooleanProperty reconstruct = new SimpleBooleanProperty();
    private final BooleanProperty onlyChangedColumns = new SimpleBooleanProperty();
    private final ObjectProperty<Optional<ChangeQuery.Sort>> sort = new SimpleObjectProperty<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Subject> subject = new ReadOnlyObjectWrapper<>(Subject.RANGE);
    private final ReadOnlyObjectWrapper<LoadState<Result>> state =
            new ReadOnlyObjectWrapper<>(new LoadState.Loading<>());
    private final ReadOnlyDoubleWrapper progress = new ReadOnlyDoubleWrapper(-1);
    private final ReadOnlyLongWrapper longReadBytes = new ReadOnlyLongWrapper();
    private final ObjectProperty<Snippet> code = new SimpleObjectProperty<>();
    private String checkedCondition = "";
    private boolean batching;

    /** @param complete false while older versions are still being read, or after that was cancelled */
    record Result(Listing listing, boolean complete, PagedGrid.Scroll scroll) {}

    ChangesModel(UiContext context, TableModel table) {
        this.table = table;
        runner = context.tasks().newRunner();
        reader = new ListingReader(context.services().changes(), table.log());
        versions = new RangeModel(table);
        saved = new SavedViewModel(context, versions, filters, sort, subject);
        versions.setListener(this);
        Listeners.onChange(this::load, filters.view(), filters.filter(), reconstruct, sort, table.key());
        onlyChangedColumns.subscribe(() -> {
            if (onlyChangedColumns.get() && filters.view().get() == ViewKind.RAW) {
                load();
            }
        });
        Listeners.watch(this::updateCode, versions.range(), state);
        // The first rows come before the rest of the log, which would compete with them for the network.
        runner.busy().subscribe(context.tasks().debounce(OLDER_COMMITS_DELAY, () -> {
            if (!runner.busy().get()) {
                table.readOlder();
            }
        }));
        load();
    }

    private void updateCode() {
        code.set(
                isOfRange()
                        ? new ChangesSnippet(
                                versions.timeline(), versions.range().get(), query(filters.forCode(checkedCondition)))
                        : Snippet.comment(Text.of("code.onlyRanges")));
    }

    ChangeQuery query() {
        return query(filters.filter().get());
    }

    private ChangeQuery query(ChangeFilter filter) {
        return new ChangeQuery(
                filters.view().get(), table.key().get(), filter, sort.get(), true, List.of(), onlyChangedColumns.get());
    }

    ObservableValue<Snippet> code() {
        return code;
    }

    RangeModel versions() {
        return versions;
    }

    FilterModel filters() {
        return filters;
    }

    BooleanProperty reconstruct() {
        return reconstruct;
    }

    BooleanProperty onlyChangedColumns() {
        return onlyChangedColumns;
    }

    ObjectProperty<Optional<ChangeQuery.Sort>> sort() {
        return sort;
    }

    ReadOnlyObjectProperty<Subject> subject() {
        return subject.getReadOnlyProperty();
    }

    boolean isOfRange() {
        return subject.get().equals(Subject.RANGE);
    }

    ReadOnlyObjectProperty<LoadState<Result>> state() {
        return state.getReadOnlyProperty();
    }

    ReadOnlyDoubleProperty progress() {
        return progress.getReadOnlyProperty();
    }

    /** The size of the running read if it is a long one, or else 0. */
    ReadOnlyLongProperty longReadBytes() {
        return longReadBytes.getReadOnlyProperty();
    }

    ReadOnlyBooleanProperty busy() {
        return runner.busy();
    }

    Optional<Listing> listing() {
        return state.get().result().map(Result::listing);
    }

    Optional<ChangeList> list() {
        return listing().map(Listing::list);
    }

    boolean isComplete() {
        return state.get().result().filter(Result::complete).isPresent();
    }

    RangeLoader.Selection selection() {
        return new RangeLoader.Selection(versions.timeline(), versions.range().get(), reconstruct.get());
    }

    /** What has been read so far, for the inspector's own background work. */
    Optional<RangeLoader> loader() {
        return reader.loader();
    }

    /** Makes several changes, and loads the list only once. */
    void change(Runnable changes) {
        boolean nested = batching;
        batching = true;
        changes.run();
        batching = nested;
        load();
    }

    /** A row or a comparison starts without a filter or a sort, and the range gets its own back. */
    void show(Subject wanted) {
        change(() -> {
            if (wanted.equals(Subject.RANGE)) {
                saved.restoreFilter();
            }
            subject.set(wanted);
            if (!wanted.equals(Subject.RANGE)) {
                // A saved range that is still waiting for older commits would take its place.
                table.cancelWhenWhole();
                filters.reset();
                sort.set(Optional.empty());
            }
        });
    }

    /** @param column a column of the list on screen, which in a comparison is known only by its name */
    void setIgnored(Field column, boolean ignored) {
        Optional<Field> own = subject.get() instanceof Subject.Diff
                ? versions.timeline().allColumns().named(column.name())
                : Optional.of(column);
        Set<String> ids = new HashSet<>(filters.filter().get().ignored());
        if (own.filter(found -> ignored ? ids.add(found.id()) : ids.remove(found.id()))
                .isPresent()) {
            change(() -> {
                if (filters.filter().get().changedColumn().equals(column.id())) {
                    filters.setChangedColumn("");
                }
                filters.setIgnored(ids);
            });
        }
    }

    void cancel() {
        runner.cancel();
        if (state.get().isLoading()) {
            state.set(new LoadState.Cancelled<>());
        }
    }

    @Override
    public void onChosen(boolean moved) {
        if (!isOfRange()) {
            show(Subject.RANGE);
        } else if (moved) {
            load();
        }
    }

    @Override
    public void onExtended(Timeline before, boolean rangeGrew) {
        Timeline now = versions.timeline();
        boolean oneRow = subject.get() instanceof Subject.OneRow;
        VersionRange range = oneRow ? before.versions() : versions.range().get();
        VersionRange old = new VersionRange(
                range.from(),
                Math.max(range.from(), Math.min(range.to(), before.latest().version())));
        boolean grew = oneRow ? now.latest().version() > before.latest().version() : rangeGrew;
        if (subject.get() instanceof Subject.Diff) {
            return;
        }
        if (!now.gaps(old, reconstruct.get()).equals(before.gaps(old, reconstruct.get()))) {
            load();
        } else if (grew && (runner.busy().get() || !isCancelled())) {
            runner.runWhenIdle(() -> read(false));
        }
    }

    @Override
    public void onReplaced() {
        runner.cancel();
        runner.enqueue(reader::close);
        show(Subject.RANGE);
    }

    private boolean isCancelled() {
        return state.get() instanceof LoadState.Cancelled || (list().isPresent() && !isComplete());
    }

    /** Takes the old rows off the screen at once, and cancels any read of them. */
    void load() {
        if (!batching) {
            state.set(new LoadState.Loading<>());
            read(true);
        }
    }

    private void read(boolean replacing) {
        ListingReader.Request request = new ListingReader.Request(subject.get(), selection(), query(), replacing);
        boolean partialLists = replacing && isOfRange();
        progress.set(-1);
        longReadBytes.set(0);
        runner.start(
                cancellation -> reader.read(
                        request, cancellation, listener(request.query().filter(), partialLists, cancellation)),
                listing -> show(listing, true, replacing ? PagedGrid.Scroll.SAME : PagedGrid.Scroll.SAME_FROM_END),
                this::fail);
    }

    private RangeLoader.Listener listener(ChangeFilter filter, boolean showsPartialLists, Cancellation cancellation) {
        return new RangeLoader.Listener() {
            @Override
            public void onProgress(double share) {
                LatestTaskRunner.post(cancellation, () -> progress.set(share < 1 ? share : -1));
            }

            @Override
            public void onLongRead(long bytes) {
                LatestTaskRunner.post(cancellation, () -> longReadBytes.set(bytes));
            }

            @Override
            public boolean wantsPartialLists() {
                return showsPartialLists;
            }

            @Override
            public void onPartialList(ChangeList list, boolean firstPage) {
                Listing listing = Listing.of(list, filter);
                LatestTaskRunner.post(cancellation, () -> show(listing, false, PagedGrid.Scroll.SAME));
                if (firstPage) {
                    // Wait for the first page to be drawn before the full read takes all the CPUs.
                    LatestTaskRunner.awaitFrames(cancellation);
                }
            }
        };
    }

    private void fail(TidemarkException problem) {
        state.set(new LoadState.Failed<>(problem));
        if (problem.is(ErrorCode.FILE_VANISHED)) {
            table.reload();
        }
    }

    private void show(Listing listing, boolean complete, PagedGrid.Scroll scroll) {
        checkedCondition = filters.filter().get().where();
        state.set(new LoadState.Loaded<>(
                new Result(listing, complete, list().isPresent() ? scroll : PagedGrid.Scroll.TOP)));
    }

    @Override
    public void close() {
        runner.cancel();
        runner.enqueue(reader::close);
    }
}
