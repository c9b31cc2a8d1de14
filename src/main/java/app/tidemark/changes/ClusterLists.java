package app.tidemark.changes;

import app.tidemark.changes.cluster.ClusterChanges;
import app.tidemark.changes.cluster.ClusterRows;
import app.tidemark.changes.cluster.LineSelector;
import app.tidemark.changes.cluster.VersionTotals;
import app.tidemark.changes.cluster.ViewJobs;
import app.tidemark.changes.prune.NetScanPlanner;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.SqlCondition;
import app.tidemark.changes.view.WherePredicate;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.ScanFilter;
import app.tidemark.condition.Truth;
import app.tidemark.condition.WhereClause;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Field;
import app.tidemark.model.FileFilter;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import app.tidemark.model.ViewKind;
import java.time.ZoneId;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;

/** Builds the lists of large ranges on a cluster. The newest few stay readable, since the screen may still show an earlier one. */
final class ClusterLists implements AutoCloseable {
    /** If a condition matches no more rows than this, they are fetched, since looking their keys up is then far less work. */
    private static final long MAX_FETCHED_MATCHES = 100_000;

    private static final int RESULTS_KEPT = 3;

    private final SparkEngine engine;
    private final RowStore store;
    private final Deque<ClusterChanges> results = new ConcurrentLinkedDeque<>();

    ClusterLists(SparkEngine engine, RowStore store) {
        this.engine = engine;
        this.store = store;
    }

    /** Empty if so few rows match the query's condition that they are better fetched. */
    Optional<ChangeList> load(
            RangeLoader.Selection selection, ChangeQuery query, SplitRunner runner, Cancellation cancellation) {
        Timeline timeline = selection.timeline();
        List<ReadSplit> splits = ReadSplit.planUnlimited(timeline, selection.range(), selection::wants);
        Optional<WhereClause> where = selection.whereOf(query, engine);
        return engine.call(cancellation, spark -> {
            engine.requireVisibleToExecutors(spark, timeline.location().logFolder());
            Function<Function<ReadSplit, ScanFilter>, ClusterRows> scan = filterOf -> new ClusterRows(
                    spark,
                    timeline,
                    splits.stream()
                            .flatMap(split -> runner
                                    .reader()
                                    .requests(split, FileFilter.ALL, filterOf.apply(split), ScanRequest.ALL_COLUMNS)
                                    .stream())
                            .toList(),
                    store);
            boolean fetches = engine.settings().maxFetchBytes() > 0
                    && where.filter(clause -> !clause.bindTo(timeline.table())
                                    .relaxedTo(column -> true)
                                    .equals(Truth.TRUE))
                            .filter(clause -> scan.apply(split -> clause).count() <= MAX_FETCHED_MATCHES)
                            .isPresent();
            if (fetches) {
                return Optional.empty();
            }
            List<Field> userKey = query.keyIn(timeline.columns(selection.range()));
            List<Field> key = query.view() == ViewKind.NET && userKey.isEmpty()
                    ? selection.guessKey(engine, store, cancellation)
                    : userKey;
            Predicate<ReadSplit> mayPrune = where.map(clause -> mayPrune(selection, query.view(), splits, clause, key))
                    .orElse(split -> false);
            runner.announce(
                    splits, splits.stream().allMatch(mayPrune) && where.isPresent() ? where.get() : ScanFilter.NONE);
            ClusterRows rows = scan.apply(split -> mayPrune.test(split) ? where.orElseThrow() : ScanFilter.NONE);
            ClusterChanges changes =
                    run(new ViewJobs(engine, rows, selector(spark, rows, selection, query)), selection, query, key);
            LongPredicate isWhole = version ->
                    splits.stream().noneMatch(split -> split.versions().contains(version) && mayPrune.test(split));
            return Optional.of(
                    new ClusterListBuilder(selection, query, changes, isWhole).build(rows.layouts(), key, userKey));
        });
    }

    /** A split may be scanned with the condition only if no line needs a row that fails it. */
    private static Predicate<ReadSplit> mayPrune(
            RangeLoader.Selection selection,
            ViewKind view,
            List<ReadSplit> splits,
            WhereClause where,
            List<Field> key) {
        Timeline timeline = selection.timeline();
        if (view == ViewKind.NET) {
            boolean byKey = splits.stream().noneMatch(ReadSplit::reconstructed)
                    && NetScanPlanner.dependsOnlyOnKey(timeline, splits, where, selection.netIdentity(key));
            return split -> byKey;
        }
        return split -> !split.reconstructed()
                && (view == ViewKind.RAW
                        || timeline.commits(split.versions()).stream()
                                .noneMatch(commit -> commit.fileSummary().changeFiles()));
    }

    private LineSelector selector(
            SparkSession spark, ClusterRows rows, RangeLoader.Selection selection, ChangeQuery query) {
        WhereClause where = selection.whereOf(query, engine).orElse(null);
        Schema columns = selection.timeline().columns(selection.range());
        RowProjection.Planned inSpark = null;
        if (where != null) {
            Predicate<RowLayout> needsSpark =
                    layout -> !WherePredicate.bind(where, layout).isExact();
            List<RowLayout> layouts = rows.layouts().stream().filter(needsSpark).toList();
            inSpark = layouts.isEmpty()
                    ? null
                    : SqlCondition.compile(spark, where.sql(), columns).plannedFor(layouts);
        }
        boolean newestFirst = query.newestFirst() && query.view() != ViewKind.NET;
        return new LineSelector(
                query.filter(),
                columns,
                where,
                inSpark,
                ZoneId.systemDefault(),
                new LineSelector.Order(query.sort().orElse(null), newestFirst, false));
    }

    private ClusterChanges run(ViewJobs jobs, RangeLoader.Selection selection, ChangeQuery query, List<Field> key) {
        if (query.view() == ViewKind.NET) {
            RestoredColumnCheck.requireNone(selection.timeline(), selection.range(), selection.lastSchema());
        }
        results.add(
                switch (query.view()) {
                    case RAW -> jobs.raw();
                    case PAIRED -> jobs.paired(key, true);
                    case NET -> jobs.net(selection.lastSchema(), key, true);
                });
        if (results.size() > RESULTS_KEPT) {
            results.remove().close();
        }
        return results.getLast();
    }

    /** What the last list knows of a commit's updates. */
    Optional<VersionTotals.Paired> pairedOf(long version) {
        return Optional.ofNullable(results.peekLast())
                .map(last -> last.totals().get(version))
                .map(VersionTotals::paired);
    }

    @Override
    public void close() {
        results.forEach(ClusterChanges::close);
    }
}
