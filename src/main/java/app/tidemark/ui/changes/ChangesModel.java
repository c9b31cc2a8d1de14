package app.tidemark.ui.changes;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionResolver;
import app.tidemark.model.VersionSpec;
import app.tidemark.parse.VersionSpecParser;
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
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyLongWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The view model of the Changes screen: the chosen range and the changes loaded for it. */
final class ChangesModel implements AutoCloseable {
    private static final Duration OLDER_COMMITS_DELAY = Duration.ofMillis(300);
    private static final int DEFAULT_MAX_COMMITS = 20;
    private static final long DEFAULT_MAX_BYTES = 8L << 20;
    /** When the rows cached for earlier ranges exceed this size, they are dropped. */
    private static final long CACHE_BYTES = 4L << 30;

    private final UiContext context;
    private final TableModel table;
    private final LatestTaskRunner runner;
    private final FilterModel filters = new FilterModel();
    private final BooleanProperty reconstruct = new SimpleBooleanProperty();
    private final BooleanProperty frozen = new SimpleBooleanProperty();
    private final ObjectProperty<Optional<ChangeQuery.Sort>> sort = new SimpleObjectProperty<>(Optional.empty());
    private final ReadOnlyObjectWrapper<VersionRange> range;
    private final ReadOnlyBooleanWrapper following = new ReadOnlyBooleanWrapper(true);
    private final ReadOnlyObjectWrapper<LoadState<Result>> state =
            new ReadOnlyObjectWrapper<>(new LoadState.Loading<>());
    private final ReadOnlyDoubleWrapper progress = new ReadOnlyDoubleWrapper(-1);
    private final ReadOnlyLongWrapper longReadBytes = new ReadOnlyLongWrapper();
    private final AtomicReference<@Nullable RangeLoader> loader = new AtomicReference<>();
    private final ObjectProperty<Snippet> code = new SimpleObjectProperty<>();
    private Timeline timeline;
    private String checkedCondition = "";

    /** @param complete false while older versions are still being read, or after that was cancelled */
    record Result(ChangeList list, boolean complete, PagedGrid.Scroll scroll) {}

    ChangesModel(UiContext context, TableModel table) {
        this.context = context;
        this.table = table;
        runner = context.tasks().newRunner();
        timeline = table.current();
        range = new ReadOnlyObjectWrapper<>(defaultRange(timeline));
        Listeners.onChange(this::load, filters.view(), filters.filter(), reconstruct, sort, table.key());
        Listeners.onChange(this::followTimeline, table.timeline(), frozen);
        // The range must stay within the timeline that is frozen.
        frozen.subscribe(table::cancelWhenWhole);
        Listeners.watch(this::updateCode, range, state);
        // The first rows come before the rest of the log, which would compete with them for the network.
        runner.busy().subscribe(context.tasks().debounce(OLDER_COMMITS_DELAY, () -> {
            if (!runner.busy().get()) {
                table.readOlder();
            }
        }));
        load();
    }

    private void updateCode() {
        code.set(new ChangesSnippet(timeline, range.get(), query(filters.forCode(checkedCondition))));
    }

    private ChangeQuery query(ChangeFilter filter) {
        return new ChangeQuery(filters.view().get(), table.key().get(), filter, sort.get(), true);
    }

    ObservableValue<Snippet> code() {
        return code;
    }

    /** The default range: the last few commits, limited so that they load quickly. */
    private static VersionRange defaultRange(Timeline timeline) {
        long latest = timeline.latest().version();
        long oldest = Math.max(timeline.earliest().version(), latest - DEFAULT_MAX_COMMITS + 1);
        long from = latest;
        long bytes = timeline.latest().fileSummary().bytes();
        while (from > oldest
                && (bytes == 0 || bytes + timeline.at(from - 1).fileSummary().bytes() <= DEFAULT_MAX_BYTES)) {
            bytes += timeline.at(--from).fileSummary().bytes();
        }
        while (from < latest && timeline.coverageAt(from) == FeedCoverage.VACUUMED) {
            from++;
        }
        return new VersionRange(from, latest);
    }

    FilterModel filters() {
        return filters;
    }

    BooleanProperty reconstruct() {
        return reconstruct;
    }

    /** While true, new commits don't change the list. */
    BooleanProperty frozen() {
        return frozen;
    }

    ObjectProperty<Optional<ChangeQuery.Sort>> sort() {
        return sort;
    }

    ReadOnlyObjectProperty<VersionRange> range() {
        return range.getReadOnlyProperty();
    }

    /** Whether the range ends at "latest", and so grows with new commits. */
    ReadOnlyBooleanProperty following() {
        return following.getReadOnlyProperty();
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

    Optional<ChangeList> list() {
        return state.get().result().map(Result::list);
    }

    boolean isComplete() {
        return state.get().result().filter(Result::complete).isPresent();
    }

    RangeLoader.Selection selection() {
        return new RangeLoader.Selection(timeline, range.get(), reconstruct.get());
    }

    /** What has been read so far, for the inspector's own background work. */
    Optional<RangeLoader> loader() {
        return Optional.ofNullable(loader.get());
    }

    void choose(VersionRange versions) {
        boolean endsAtLatest = versions.to() == timeline.latest().version();
        choose(versions, endsAtLatest && (versions.size() > 1 || range.get().equals(versions)));
    }

    /**
     * Chooses the range that was typed, as soon as enough of the log has been read.
     *
     * @param done gets the error, if the texts are not a valid range of this table. Nothing has then changed.
     */
    void choose(String from, String to, Consumer<Optional<TidemarkException>> done) {
        try {
            VersionSpecParser parser = VersionSpecParser.inLocalTime();
            VersionSpec end = to.isBlank() ? VersionSpec.LATEST : parser.parse(to);
            VersionSpec start = from.isBlank() ? VersionSpec.EARLIEST : parser.parse(from);
            boolean resolves = VersionResolver.canResolve(timeline, start) && VersionResolver.canResolve(timeline, end);
            if (!resolves && table.current().isPartial()) {
                table.whenWhole(() -> choose(from, to, done));
                return;
            }
            choose(
                    VersionResolver.resolve(resolves ? timeline : table.current(), start, end),
                    end.equals(VersionSpec.LATEST));
            done.accept(Optional.empty());
        } catch (TidemarkException problem) {
            done.accept(Optional.of(problem));
        }
    }

    void chooseAll() {
        table.whenWhole(() -> choose(table.current().versions()));
    }

    /** Whether the older commits of the log are still being read. */
    boolean isLogPartial() {
        return table.current().isPartial();
    }

    private void choose(VersionRange versions, boolean follow) {
        table.cancelWhenWhole();
        following.set(follow);
        if (!versions.equals(range.get())) {
            range.set(versions);
            load();
        }
    }

    void cancel() {
        runner.cancel();
        if (state.get().isLoading()) {
            state.set(new LoadState.Cancelled<>());
        }
    }

    private void followTimeline() {
        Timeline now = table.current();
        if (frozen.get() || now.equals(timeline)) {
            return;
        }
        Timeline before = timeline;
        VersionRange old = range.get();
        timeline = now;
        if (!now.isContinuationOf(before)) {
            runner.cancel();
            runner.enqueue(this::closeLoader);
            following.set(true);
            range.set(defaultRange(now));
            load();
            return;
        }
        range.set(following.get() ? old.including(now.latest().version()) : old);
        if (!now.gaps(old, reconstruct.get()).equals(before.gaps(old, reconstruct.get()))) {
            load();
        } else if (!range.get().equals(old) && (runner.busy().get() || !isCancelled())) {
            runner.runWhenIdle(() -> read(false));
        }
    }

    private boolean isCancelled() {
        return state.get() instanceof LoadState.Cancelled || (list().isPresent() && !isComplete());
    }

    /** Takes the old rows off the screen at once, and cancels any read of them. */
    void load() {
        state.set(new LoadState.Loading<>());
        read(true);
    }

    private void read(boolean replacing) {
        RangeLoader.Selection wanted = selection();
        ChangeQuery query = query(filters.filter().get());

        progress.set(-1);
        longReadBytes.set(0);
        runner.start(
                cancellation -> {
                    if (RangeLoader.needsWholeLog(query.view(), !query.key().isEmpty())) {
                        table.log().refresh(cancellation);
                    }
                    Timeline checked = table.log().verifyIfDue(wanted.range(), cancellation);
                    if (!checked.isContinuationOf(wanted.timeline())) {
                        throw ErrorCode.TABLE_CHANGED.exception(checked.location());
                    }
                    RangeLoader.Selection selection =
                            new RangeLoader.Selection(checked, wanted.range(), wanted.reconstruct());
                    return openLoader(replacing, selection)
                            .load(selection, query, cancellation, listener(replacing, cancellation));
                },
                list -> show(list, true, replacing ? PagedGrid.Scroll.SAME : PagedGrid.Scroll.SAME_FROM_END),
                this::fail);
    }

    private RangeLoader.Listener listener(boolean showsPartialLists, Cancellation cancellation) {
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
                LatestTaskRunner.post(cancellation, () -> show(list, false, PagedGrid.Scroll.SAME));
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

    private void show(ChangeList list, boolean complete, PagedGrid.Scroll scroll) {
        checkedCondition = filters.filter().get().where();
        state.set(
                new LoadState.Loaded<>(new Result(list, complete, list().isPresent() ? scroll : PagedGrid.Scroll.TOP)));
    }

    private RangeLoader openLoader(boolean mayDrop, RangeLoader.Selection selection) {
        RangeLoader known = loader.get();
        if (known != null && mayDrop && known.spareBytes(selection.range()) > CACHE_BYTES) {
            closeLoader();
        }
        return requireNonNull(loader.updateAndGet(
                open -> open != null ? open : context.services().changes().newLoader()));
    }

    private void closeLoader() {
        Optional.ofNullable(loader.getAndSet(null)).ifPresent(RangeLoader::close);
    }

    @Override
    public void close() {
        runner.cancel();
        runner.enqueue(this::closeLoader);
    }
}
