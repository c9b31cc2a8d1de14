package app.tidemark.changes.view;

import app.tidemark.changes.pair.EntryReader;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.Entries;
import app.tidemark.changes.store.Entry;
import app.tidemark.changes.store.EntryFile;
import app.tidemark.changes.store.EntrySorter;
import app.tidemark.changes.store.RowStore;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Filter;
import app.tidemark.model.Query;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Filters and sorts the sections of a change list. */
public final class Arranger {
    private final RowStore store;
    private final ViewKind view;
    private final Schema columns;
    private final Filter filter;
    private final LineFilter test;
    private final Cancellation cancellation;

    public Arranger(
            RowStore store, ViewKind view, Schema columns, Filter filter, Engine engine, Cancellation cancellation) {
        this.store = store;
        this.view = view;
        this.columns = columns;
        this.filter = filter;
        this.test = new LineFilter(filter, columns, engine, cancellation);
        this.cancellation = cancellation;
    }

    public Section filter(Entries entries, ChangeCounts all) {
        return filter(entries, all, store::entries);
    }

    public Section filter(Entries entries, ChangeCounts all, Supplier<EntryFile> into) {
        boolean hidesNothing = filter.hidden().stream().allMatch(effect -> all.count(effect) == 0);
        if (hidesNothing && filter.withHidden(Set.of()).equals(Filter.NONE)) {
            return Section.of(entries, all);
        }
        EntryReader reader = new EntryReader(store, view);
        ChangeCounts[] counts = {ChangeCounts.NONE};
        Entries kept = into.get()
                .write(out -> entries.forEach(entry -> {
                    cancellation.check();
                    StoredChange change = reader.read(entry);
                    if (test.test(change)) {
                        counts[0] = counts[0].plus(change.counts());
                        if (!filter.hidden().contains(change.effect())) {
                            out.accept(entry);
                        }
                    }
                }));
        return Section.of(kept, counts[0]);
    }

    /** The first rows that {@link #filter} would return, without the counts. */
    public Section firstMatches(Entries entries, long count) {
        EntryReader reader = new EntryReader(store, view);
        Stream<Entry> matches = Streams.stream(entries).filter(entry -> {
            cancellation.check();
            StoredChange change = reader.read(entry);
            return !filter.hidden().contains(change.effect()) && test.test(change);
        });
        return Section.of(store.entries().write(matches.limit(Math.max(0, count))::forEach), ChangeCounts.NONE);
    }

    /** The first rows that {@link #sort} would return. */
    public Section firstSorted(List<Section> sections, Query.Sort sort, int count) {
        List<Entry> first = TopRows.of(
                sections.stream().flatMap(section -> section.entries().stream()).toList(),
                count,
                () -> SortKey.reader(store, view, sort, columns),
                cancellation);
        return Section.of(store.entries().write(first::forEach), ChangeList.total(sections));
    }

    /** Sorts the rows of all sections into one section, without their headings. */
    public Section sort(List<Section> sections, Query.Sort sort, EntryFile into) {
        Function<Entry, byte[]> keyOf = SortKey.reader(store, view, sort, columns);
        try (EntrySorter sorter = new EntrySorter(store, cancellation)) {
            for (Section section : sections) {
                section.entries().ifPresent(entries -> entries.forEach(entry -> sorter.add(keyOf.apply(entry), entry)));
            }
            return Section.of(
                    into.write(out -> sorter.drain((key, entry) -> out.accept(entry))), ChangeList.total(sections));
        }
    }
}
