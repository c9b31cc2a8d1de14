package app.tidemark.changes.view;

import app.tidemark.changes.pair.EntryReader;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.Entries;
import app.tidemark.changes.store.EntrySorter;
import app.tidemark.changes.store.RowStore;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Filter;
import app.tidemark.model.Query;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import java.util.List;
import java.util.Set;

/** Filters and sorts sections of one store. */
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
        boolean hidesNothing = filter.hidden().stream().allMatch(effect -> all.count(effect) == 0);
        if (hidesNothing && filter.withHidden(Set.of()).equals(Filter.NONE)) {
            return Section.of(entries, all);
        }
        EntryReader reader = new EntryReader(store, view);
        ChangeCounts[] counts = {ChangeCounts.NONE};
        Entries kept = store.entries()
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

    /** All of the sections' entries as one section, without their headings. */
    public Section sort(List<Section> sections, Query.Sort sort) {
        EntryReader reader = new EntryReader(store, view);
        try (EntrySorter sorter = new EntrySorter(store, cancellation)) {
            for (Section section : sections) {
                section.entries()
                        .ifPresent(entries -> entries.forEach(
                                entry -> sorter.add(SortKey.of(reader.read(entry), sort, columns), entry)));
            }
            return Section.of(
                    store.entries().write(out -> sorter.drain((key, entry) -> out.accept(entry))),
                    ChangeList.total(sections));
        }
    }
}
