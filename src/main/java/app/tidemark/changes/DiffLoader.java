package app.tidemark.changes;

import app.tidemark.changes.pair.KeyGuesser;
import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.pair.NetOptions;
import app.tidemark.changes.prune.NetScanPlanner;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRefFile;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.ChangePredicate;
import app.tidemark.changes.view.FilterSorter;
import app.tidemark.changes.view.ListSection;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.ScanFilter;
import app.tidemark.condition.WhereClause;
import app.tidemark.engine.SparkEngine;
import app.tidemark.error.ErrorCode;
import app.tidemark.log.FeedFile;
import app.tidemark.log.SnapshotDifference;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.SnapshotPair;
import app.tidemark.model.ViewKind;
import app.tidemark.text.Quantities;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the rows in which two snapshots differ, as the net view would. What it has read is kept on disk, so filtering and sorting
 * read nothing twice. Its lists can be read until it is closed. Not thread-safe.
 */
public final class DiffLoader implements AutoCloseable {
    private final SparkEngine engine;
    private final RowStore store;
    private final SnapshotPair snapshots;
    private final ClusterLists cluster;
    private @Nullable SnapshotDifference files;
    private @Nullable List<CommitRows> allRows;
    private @Nullable Compared compared;

    /** @param where the condition for which only some rows were read, or "" */
    private record Compared(
            NetOptions options, String where, NetChangeCalculator.Result net, NetChangeCalculator.Summary summary) {}

    private record Side(VersionReader reader, ScanRequest request) {
        Side reading(ScanFilter filter, Predicate<Field> columns) {
            return new Side(
                    reader,
                    new ScanRequest(request.files(), request.table(), filter.bindTo(request.table()), columns, false));
        }
    }

    DiffLoader(SparkEngine engine, RowStore store, SnapshotPair snapshots) {
        this.engine = engine;
        this.store = store;
        this.snapshots = snapshots;
        this.cluster = new ClusterLists(engine, store);
    }

    public SnapshotPair snapshots() {
        return snapshots;
    }

    /** @param wanted its view and its order of commits do not apply, and its ids are those of {@link SnapshotPair#columns} */
    public ChangeList load(ChangeQuery wanted, Cancellation cancellation, RangeLoader.Listener listener) {
        Set<String> ignored =
                Set.copyOf(Sets.union(wanted.filter().ignored(), Set.copyOf(snapshots.unmatchedColumns())));
        ChangeQuery query = new ChangeQuery(
                ViewKind.NET, wanted.key(), wanted.filter().withIgnoredAs(ignored), wanted.sort(), false);
        Schema columns = snapshots.columns();
        Schema counted = snapshots.commonColumns().without(ignored);
        List<Field> userKey = requireInBoth(query.keyIn(columns), counted);
        ChangePredicate predicate = new ChangePredicate(query.filter(), columns, engine, cancellation);
        List<Side> sides = sides(cancellation);
        List<Field> key = userKey.isEmpty() ? guessKey(sides, counted, cancellation) : userKey;
        NetOptions options = new NetOptions(counted, key, ignored, true);
        Optional<WhereClause> where = engine.whereClause(query.filter(), columns);
        DiffPlan plan = new DiffPlan(snapshots, query, options, userKey.isEmpty());
        if (bytesOf(sides, side -> side.request.bytes()) > engine.settings().maxFetchBytes()) {
            ScanFilter filter = where.filter(clause -> planner(sides).dependsOnlyOnKey(clause, options.identity()))
                    .map(ScanFilter.class::cast)
                    .orElse(ScanFilter.NONE);
            List<ScanRequest> requests = sides.stream()
                    .map(side -> side.reading(filter, ScanRequest.ALL_COLUMNS).request)
                    .toList();
            return cluster.compare(plan, requests, !filter.equals(ScanFilter.NONE), cancellation);
        }
        Compared result = compare(sides, options, where, cancellation, listener);
        FilterSorter filterSorter = new FilterSorter(store, ViewKind.NET, columns, predicate, cancellation);
        RowRefFile file = store.newResultFile();
        ListSection section = filterSorter.filter(result.net.entries(), result.summary.counts(), () -> file);
        return new ChangeList(
                store,
                ViewKind.NET,
                columns,
                List.of(query.sort()
                        .map(sort -> filterSorter.sort(List.of(section), sort, file))
                        .orElse(section)),
                plan.findings(!result.where.isEmpty(), result.net.duplicateKeys(), result.summary.updates()));
    }

    private List<Field> requireInBoth(List<Field> key, Schema counted) {
        if (counted.size() == 0) {
            throw (snapshots.commonColumns().size() == 0 ? ErrorCode.DIFF_NO_COLUMNS : ErrorCode.DIFF_ALL_IGNORED)
                    .exception(snapshots.nameOf(snapshots.older()), snapshots.nameOf(snapshots.newer()));
        }
        Schema common = new Schema(snapshots.comparableColumns());
        return key.stream()
                .map(column ->
                        common.withId(column.id()).orElseThrow(() -> ErrorCode.DIFF_KEY.exception(column.name())))
                .toList();
    }

    private List<Side> sides(Cancellation cancellation) {
        if (files == null) {
            files = SnapshotDifference.of(snapshots, engine.sessionZone(), cancellation);
        }
        BiFunction<SnapshotPair.Snapshot, List<FeedFile>, Side> side = (snapshot, own) -> new Side(
                new VersionReader(engine, snapshot.timeline(), store, cancellation),
                ScanRequest.of(own, snapshot.definition()));
        return Stream.of(side.apply(snapshots.older(), files.removed()), side.apply(snapshots.newer(), files.added()))
                .filter(found -> !found.request.files().isEmpty())
                .toList();
    }

    private List<Field> guessKey(List<Side> sides, Schema counted, Cancellation cancellation) {
        Schema comparable = new Schema(snapshots.comparableColumns().stream()
                .filter(column -> counted.indexOf(column) >= 0)
                .toList());
        List<CommitRows> sample = sides.stream()
                .flatMap(side -> side.reader.readSample(side.request, KeyGuesser.SAMPLE_ROWS / 2).stream())
                .toList();
        return KeyGuesser.guess(snapshots.newer().timeline(), comparable, store, sample, cancellation);
    }

    private static NetScanPlanner planner(List<Side> sides) {
        return new NetScanPlanner(
                sides.stream().map(side -> side.request.table()).collect(Collectors.toSet()));
    }

    private static long bytesOf(List<Side> sides, ToLongFunction<Side> size) {
        return sides.stream().mapToLong(size).sum();
    }

    private Compared compare(
            List<Side> sides,
            NetOptions options,
            Optional<WhereClause> where,
            Cancellation cancellation,
            RangeLoader.Listener listener) {
        String condition =
                where.filter(clause -> allRows == null).map(WhereClause::sql).orElse("");
        if (compared != null && compared.options.equals(options) && compared.where.equals(condition)) {
            return compared;
        }
        List<CommitRows> rows = allRows;
        if (rows == null) {
            ScanFilter filter = where.map(clause -> planner(sides)
                            .plan(clause, options.identity(), store, key -> read(sides, clause, key, listener)))
                    .orElse(ScanFilter.NONE);
            rows = read(sides, filter, ScanRequest.ALL_COLUMNS, listener);
            allRows = filter.equals(ScanFilter.NONE) ? rows : null;
        }
        NetChangeCalculator.Result net = NetChangeCalculator.compute(store, rows, options, store.refs(), cancellation);
        compared = new Compared(
                options, allRows == null ? condition : "", net, net.summarize(store, options.ignored(), cancellation));
        return compared;
    }

    private List<CommitRows> read(
            List<Side> whole, ScanFilter filter, Predicate<Field> columns, RangeLoader.Listener listener) {
        List<Side> sides =
                whole.stream().map(side -> side.reading(filter, columns)).toList();
        long total = bytesOf(sides, side -> side.request.bytes());
        long bytes = total > SplitRunner.LONG_READ_BYTES
                ? bytesOf(sides, side -> side.reader.bytesAfterPruning(side.request))
                : total;
        if (bytes > SplitRunner.MAX_BYTES) {
            throw ErrorCode.DIFF_TOO_LARGE.exception(
                    Quantities.formatBytes(bytes), Quantities.formatBytes(SplitRunner.MAX_BYTES));
        } else if (bytes > SplitRunner.LONG_READ_BYTES) {
            listener.onLongRead(bytes);
        }
        List<CommitRows> rows = new ArrayList<>();
        long done = 0;
        for (Side side : sides) {
            for (ScanRequest part : side.request.inPartsOf(ReadSplit.MAX_BYTES)) {
                rows.addAll(side.reader.readFiles(part));
                done += part.bytes();
                listener.onProgress((double) done / Math.max(1, total));
            }
        }
        return rows;
    }

    @Override
    public void close() {
        cluster.close();
        store.close();
    }
}
