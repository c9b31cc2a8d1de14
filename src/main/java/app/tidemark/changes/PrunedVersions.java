package app.tidemark.changes;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.prune.MatchedRows;
import app.tidemark.changes.prune.NetScanPlanner;
import app.tidemark.changes.prune.PairedMatchReader;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.ScanFilter;
import app.tidemark.condition.WhereClause;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.FileFilter;
import app.tidemark.model.Schema;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows that one condition needs in one view. They serve until the condition, the view or the key changes. Not thread-safe. */
final class PrunedVersions {
    private final SparkEngine engine;
    private final VersionCache wholeVersions;
    private final RowStore store;
    private final VersionCache cache;
    private final List<Object> purpose;
    private @Nullable List<Field> netKey;

    /** @param wholeVersions the versions that have been read without a condition */
    PrunedVersions(SparkEngine engine, VersionCache wholeVersions, RangeLoader.Selection selection, ChangeQuery query) {
        this.engine = engine;
        this.wholeVersions = wholeVersions;
        this.store = wholeVersions.store();
        this.cache = new VersionCache(store, true);
        this.purpose = purposeOf(selection, query);
    }

    /** The rows that a net view needs of one commit depend on all the other commits. */
    private List<Object> purposeOf(RangeLoader.Selection selection, ChangeQuery query) {
        Schema columns = selection.columns();
        Object commits = query.view() == ViewKind.NET ? selection.splits(selection.range(), commit -> true) : "";
        return List.of(
                query.view(),
                PairingOptions.of(query, columns),
                PairingOptions.areNeededFor(query, columns),
                selection.whereOf(query, engine),
                commits);
    }

    boolean serves(RangeLoader.Selection selection, ChangeQuery query) {
        return purpose.equals(purposeOf(selection, query));
    }

    ChangeList load(
            RangeLoader.Selection selection,
            ChangeQuery query,
            SplitRunner runner,
            Cancellation cancellation,
            Consumer<Supplier<ChangeList>> showEarly) {
        WhereClause where = selection.whereOf(query, engine).orElseThrow();

        Supplier<ChangeList> list = () -> new ChangeListBuilder(cache, engine, selection, query, cancellation)
                .build(() -> requireNonNull(netKey));
        if (query.view() == ViewKind.NET) {
            readForNet(selection, query, where, runner, cancellation);
            return list.get();
        }
        for (Commit commit : selection.timeline().commits(runner.range())) {
            if (wholeVersions.isRead(commit.version()) && !cache.isRead(commit.version())) {
                cache.add(
                        VersionRange.of(commit.version()),
                        wholeVersions.at(commit.version()).map(MatchedRows::whole).stream()
                                .toList());
            }
        }
        List<ReadSplit> unread = selection.splits(runner.range(), commit -> !cache.isRead(commit.version()));
        UpdatePairer pairer = new UpdatePairer(store, cancellation);
        PairedMatchReader paired = new PairedMatchReader(
                runner.reader(),
                selection.timeline(),
                pairer,
                where,
                PairingOptions.of(query, where.columns()),
                PairedMatchReader.WHOLE_BYTES);
        runner.requireWithinLimit(unread, where);
        runner.run(
                unread,
                split -> cache.add(
                        split.versions(),
                        PairingOptions.areNeededFor(query, where.columns())
                                ? paired.read(split, runner::requireCommitWithinLimit)
                                : read(runner.reader(), split, where)),
                () -> showEarly.accept(list));
        return list.get();
    }

    private void readForNet(
            RangeLoader.Selection selection,
            ChangeQuery query,
            WhereClause where,
            SplitRunner runner,
            Cancellation cancellation) {
        if (netKey != null) {
            return;
        }
        List<ReadSplit> splits = selection.splits(selection.range(), commit -> true);
        runner.requireWithinLimit(splits, where);
        List<Field> key = query.keyIn(where.columns());
        List<Field> used = key.isEmpty() ? selection.guessKey(engine, store, cancellation) : key;
        ScanFilter filter = NetScanPlanner.of(selection.timeline(), splits)
                .plan(
                        where,
                        selection.netOptions(query, used).identity(),
                        store,
                        columns -> splits.stream()
                                .flatMap(split ->
                                        runner.reader().readStored(split, FileFilter.ALL, where, columns).stream())
                                .toList());
        if (filter.equals(ScanFilter.NONE)) {
            runner.requireWithinLimit(splits, filter);
        }
        runner.run(splits, split -> cache.add(split.versions(), read(runner.reader(), split, filter)), () -> {});
        netKey = used;
    }

    private static List<MatchedRows> read(VersionReader reader, ReadSplit split, ScanFilter filter) {
        return reader.read(split, FileFilter.ALL, filter).stream()
                .map(MatchedRows::part)
                .toList();
    }
}
