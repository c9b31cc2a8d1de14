package app.tidemark.changes.view;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.store.ExternalSorter;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefFile;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import com.google.common.collect.Comparators;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Filters and sorts the sections of a change list. */
public record FilterSorter(
        RowStore store, ViewKind view, Schema columns, ChangePredicate predicate, Cancellation cancellation) {

    private static final long SLICE = 1 << 17;

    /** Ordered by sort key, and then by position in the unsorted list, as the full sort is. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Ranked(byte[] key, long position, RowRef ref) {
        static final Comparator<Ranked> ORDER =
                Comparator.comparing(Ranked::key, Arrays::compareUnsigned).thenComparingLong(Ranked::position);
    }

    private record Slice(RowRefList refs, long first) {}

    public ListSection filter(RowRefList refs, ChangeCounts all) {
        return filter(refs, all, store::refs);
    }

    public ListSection filter(RowRefList refs, ChangeCounts all, Supplier<RowRefFile> into) {
        ChangeFilter filter = predicate.filter();
        boolean hidesNothing = filter.hidden().stream().allMatch(operation -> all.count(operation) == 0);
        if (hidesNothing && filter.withHidden(Set.of()).equals(ChangeFilter.NONE)) {
            return ListSection.of(refs, all);
        }
        StoredChangeReader reader = new StoredChangeReader(store, view);
        ChangeCounts[] counts = {ChangeCounts.NONE};
        RowRefList kept = into.get()
                .write(out -> refs.forEach(ref -> {
                    cancellation.check();
                    StoredChange change = reader.read(ref);
                    if (predicate.test(change)) {
                        counts[0] = counts[0].plus(change.counts());
                        if (!filter.hidden().contains(change.effect())) {
                            out.accept(ref);
                        }
                    }
                }));
        return ListSection.of(kept, counts[0]);
    }

    /** The first rows that {@link #filter} would return, without the counts. */
    public ListSection firstMatches(RowRefList refs, long count) {
        StoredChangeReader reader = new StoredChangeReader(store, view);
        Stream<RowRef> matches = Streams.stream(refs).filter(ref -> {
            cancellation.check();
            StoredChange change = reader.read(ref);
            return !predicate.filter().hidden().contains(change.effect()) && predicate.test(change);
        });
        return ListSection.of(store.refs().write(matches.limit(Math.max(0, count))::forEach), ChangeCounts.NONE);
    }

    /** The first rows that {@link #sort} would return, found in one parallel pass without waiting for the full sort. */
    public ListSection firstSorted(List<ListSection> sections, ChangeQuery.Sort sort, int count) {
        List<Slice> slices = new ArrayList<>();
        long position = 0;
        for (ListSection section : sections) {
            for (long from = 0; from < section.rows(); from += SLICE) {
                slices.add(new Slice(section.entries().orElseThrow().slice(from, SLICE), position + from));
            }
            position += section.rows();
        }
        List<Ranked> first = slices.parallelStream()
                .flatMap(slice -> firstOf(slice, sort, count).stream())
                .collect(Comparators.least(count, Ranked.ORDER));
        return ListSection.of(
                store.refs().write(first.stream().map(Ranked::ref)::forEach), ListSection.total(sections));
    }

    private List<Ranked> firstOf(Slice slice, ChangeQuery.Sort sort, int count) {
        cancellation.check();
        Function<RowRef, byte[]> keyOf = SortKey.extractor(store, view, sort, columns);
        return Streams.mapWithIndex(
                        Streams.stream(slice.refs()),
                        (ref, i) -> new Ranked(keyOf.apply(ref), slice.first() + i, requireNonNull(ref)))
                .collect(Comparators.least(count, Ranked.ORDER));
    }

    /** Sorts the rows of all sections into one section, without their headings. */
    public ListSection sort(List<ListSection> sections, ChangeQuery.Sort sort, RowRefFile into) {
        Function<RowRef, byte[]> keyOf = SortKey.extractor(store, view, sort, columns);
        try (ExternalSorter sorter = new ExternalSorter(store, cancellation)) {
            for (ListSection section : sections) {
                section.entries().ifPresent(refs -> refs.forEach(ref -> sorter.add(keyOf.apply(ref), ref)));
            }
            return ListSection.of(
                    into.write(out -> sorter.drain((key, ref) -> out.accept(ref))), ListSection.total(sections));
        }
    }
}
