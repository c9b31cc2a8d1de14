package app.tidemark.changes;

import app.tidemark.changes.cluster.ClusterChanges;
import app.tidemark.changes.cluster.ClusterRows;
import app.tidemark.changes.cluster.LineSelector;
import app.tidemark.changes.cluster.VersionTotals;
import app.tidemark.changes.cluster.ViewJobs;
import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.prune.NetScanPlanner;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeList;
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
import app.tidemark.model.SnapshotPair;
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
import java.util.stream.Stream;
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
            Predicate<ReadSplit> mayPrune = where.map(clause -> mayPrune(selection, query, splits, clause, key))
                    .orElse(split -> false);
            runner.announce(
                    splits, splits.stream().allMatch(mayPrune) && where.isPresent() ? where.get() : ScanFilter.NONE);
            ClusterRows rows = scan.apply(split -> mayPrune.test(split) ? where.orElseThrow() : ScanFilter.NONE);
            ClusterChanges changes = run(
                    new ViewJobs(engine, rows, selector(spark, rows, selection.columns(), query)),
                    selection,
                    query,
                    key);
            LongPredicate isWhole = version ->
                    splits.stream().noneMatch(split -> split.versions().contains(version) && mayPrune.test(split));
            return Optional.of(
                    new ClusterListBuilder(selection, query, changes, isWhole).build(rows.layouts(), key, userKey));
        });
    }

    /** A split may be scanned with the condition only if no line needs a row that fails it. */
    private static Predicate<ReadSplit> mayPrune(
            RangeLoader.Selection selection,
            ChangeQuery query,
            List<ReadSplit> splits,
            WhereClause where,
            List<Field> key) {
        Timeline timeline = selection.timeline();
        if (query.view() == ViewKind.NET) {
            boolean byKey = splits.stream().noneMatch(ReadSplit::reconstructed)
                    && NetScanPlanner.of(timeline, splits)
                            .dependsOnlyOnKey(
                                    where, selection.netOptions(query, key).identity());
            return split -> byKey;
        }
        boolean pairs = PairingOptions.areNeededFor(query, where.columns());
        PairingOptions pairing = PairingOptions.of(query, where.columns());
        return split -> !split.reconstructed()
                && (!pairs
                        || timeline.commits(split.versions()).stream()
                                .noneMatch(commit ->
                                        commit.fileSummary().changeFiles() || pairing.comparesRowsOf(commit)));
    }

    private LineSelector selector(SparkSession spark, ClusterRows rows, Schema columns, ChangeQuery query) {
        Optional<WhereClause> where = engine.whereClause(query.filter(), columns);
        boolean newestFirst = query.newestFirst() && query.view() != ViewKind.NET;
        return new LineSelector(
                query.filter(),
                columns,
                where.orElse(null),
                where.flatMap(clause -> WherePredicate.planFor(spark, clause, rows.layouts()))
                        .orElse(null),
                ZoneId.systemDefault(),
                new LineSelector.Order(query.sort().orElse(null), newestFirst, false));
    }

    /** Compares the rows of two snapshots, and makes a list of the result. */
    ChangeList compare(DiffPlan plan, List<ScanRequest> requests, boolean pruned, Cancellation cancellation) {
        SnapshotPair snapshots = plan.snapshots();
        return engine.call(cancellation, spark -> {
            Stream.of(snapshots.older(), snapshots.newer())
                    .forEach(side -> engine.requireVisibleToExecutors(
                            spark, side.timeline().location().logFolder()));
            ClusterRows rows = new ClusterRows(spark, snapshots.newer().timeline(), requests, store);
            Schema columns = snapshots.columns();
            ClusterChanges changes = keep(
                    new ViewJobs(engine, rows, selector(spark, rows, columns, plan.query())).net(plan.options(), true));
            return new ChangeList(
                    rows.layouts(),
                    ViewKind.NET,
                    columns,
                    List.of(changes.asSection()),
                    plan.findings(pruned, changes.duplicateKeys(), changes.updates()));
        });
    }

    private ClusterChanges run(ViewJobs jobs, RangeLoader.Selection selection, ChangeQuery query, List<Field> key) {
        if (query.view() == ViewKind.NET) {
            RestoredColumnCheck.requireNone(selection.timeline(), selection.range(), selection.lastSchema());
            return keep(jobs.net(selection.netOptions(query, key), true));
        }
        return keep(
                PairingOptions.areNeededFor(query, selection.columns())
                        ? jobs.paired(PairingOptions.of(query, selection.columns()), query.view(), true)
                        : jobs.raw());
    }

    private ClusterChanges keep(ClusterChanges result) {
        results.add(result);
        if (results.size() > RESULTS_KEPT) {
            results.remove().close();
        }
        return result;
    }

    /** What the last list knows of a commit's updates. */
    Optional<VersionTotals.Paired> pairedOf(long version) {
        return Optional.ofNullable(results.peekLast())
                .filter(last -> last.view() != ViewKind.NET)
                .map(last -> last.totals().get(version))
                .map(VersionTotals::paired);
    }

    @Override
    public void close() {
        results.forEach(ClusterChanges::close);
    }
}
