package app.tidemark.changes.view;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.store.ExternalSorter;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefFile;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Filters and sorts the sections of a change list. */
public final class FilterSorter {
    private final RowStore store;
    private final ViewKind view;
    private final Schema columns;
    private final ChangeFilter filter;
    private final ChangePredicate predicate;
    private final Cancellation cancellation;

    public FilterSorter(
            RowStore store,
            ViewKind view,
            Schema columns,
            ChangeFilter filter,
            SparkEngine engine,
            Cancellation cancellation) {
        this.store = store;
        this.view = view;
        this.columns = columns;
        this.filter = filter;
        this.predicate = new ChangePredicate(filter, columns, engine, cancellation);
        this.cancellation = cancellation;
    }

    public ListSection filter(RowRefList entries, ChangeCounts all) {
        return filter(entries, all, store::refs);
    }

    public ListSection filter(RowRefList entries, ChangeCounts all, Supplier<RowRefFile> into) {
        boolean hidesNothing = filter.hidden().stream().allMatch(effect -> all.count(effect) == 0);
        if (hidesNothing && filter.withHidden(Set.of()).equals(ChangeFilter.NONE)) {
            return ListSection.of(entries, all);
        }
        StoredChangeReader reader = new StoredChangeReader(store, view);
        ChangeCounts[] counts = {ChangeCounts.NONE};
        RowRefList kept = into.get()
                .write(out -> entries.forEach(entry -> {
                    cancellation.check();
                    StoredChange change = reader.read(entry);
                    if (predicate.test(change)) {
                        counts[0] = counts[0].plus(change.counts());
                        if (!filter.hidden().contains(change.effect())) {
                            out.accept(entry);
                        }
                    }
                }));
        return ListSection.of(kept, counts[0]);
    }

    /** The first rows that {@link #filter} would return, without the counts. */
    public ListSection firstMatches(RowRefList entries, long count) {
        StoredChangeReader reader = new StoredChangeReader(store, view);
        Stream<RowRef> matches = Streams.stream(entries).filter(entry -> {
            cancellation.check();
            StoredChange change = reader.read(entry);
            return !filter.hidden().contains(change.effect()) && predicate.test(change);
        });
        return ListSection.of(store.refs().write(matches.limit(Math.max(0, count))::forEach), ChangeCounts.NONE);
    }

    /** The first rows that {@link #sort} would return. */
    public ListSection firstSorted(List<ListSection> sections, ChangeQuery.Sort sort, int count) {
        List<RowRef> first = TopRows.of(
                sections.stream().flatMap(section -> section.entries().stream()).toList(),
                count,
                () -> SortKey.extractor(store, view, sort, columns),
                cancellation);
        return ListSection.of(store.refs().write(first::forEach), ChangeList.total(sections));
    }

    /** Sorts the rows of all sections into one section, without their headings. */
    public ListSection sort(List<ListSection> sections, ChangeQuery.Sort sort, RowRefFile into) {
        Function<RowRef, byte[]> keyOf = SortKey.extractor(store, view, sort, columns);
        try (ExternalSorter sorter = new ExternalSorter(store, cancellation)) {
            for (ListSection section : sections) {
                section.entries().ifPresent(entries -> entries.forEach(entry -> sorter.add(keyOf.apply(entry), entry)));
            }
            return ListSection.of(
                    into.write(out -> sorter.drain((key, entry) -> out.accept(entry))), ChangeList.total(sections));
        }
    }
}
