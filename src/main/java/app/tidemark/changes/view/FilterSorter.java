package app.tidemark.changes.view;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.PairedCommit;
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
import java.util.function.Consumer;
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

    /** @param all the counts of the lines, with ignored columns already allowed for */
    public ListSection filter(RowRefList refs, ChangeCounts all, Supplier<RowRefFile> into) {
        ChangeFilter filter = predicate.filter();
        if (!filter.testsRows() && filter.hidden().stream().allMatch(operation -> all.count(operation) == 0)) {
            return ListSection.of(refs, all);
        }
        ChangeCounts[] counts = {ChangeCounts.NONE};
        RowRefList kept = into.get().write(out -> counts[0] = select(refs, view, out));
        return ListSection.of(kept, counts[0]);
    }

    /** The raw view of a commit, for a filter that depends on how its rows are paired. */
    public ListSection filterRowsOf(PairedCommit pairs) {
        try (ExternalSorter stored = new ExternalSorter(store, cancellation)) {
            ChangeCounts counts =
                    select(pairs.entries(), ViewKind.PAIRED, ref -> stored.add(ExternalSorter.key(ref.latest()), ref));
            return ListSection.of(store.refs().write(out -> stored.drain((key, ref) -> out.accept(ref))), counts);
        }
    }

    /** Passes on the lines to show, and counts all that match. */
    private ChangeCounts select(RowRefList refs, ViewKind readAs, Consumer<RowRef> shown) {
        StoredChangeReader reader = new StoredChangeReader(store, readAs);
        ChangeCounts counts = ChangeCounts.NONE;
        for (RowRef ref : refs) {
            cancellation.check();
            for (StoredChange line : predicate.matching(reader.read(ref), view)) {
                counts = counts.plus(line.counts());
                if (isShown(line)) {
                    shown.accept(new RowRef(
                            line.before() == null ? RowRef.NONE : ref.before(),
                            line.after() == null ? RowRef.NONE : ref.after(),
                            ref.version()));
                }
            }
        }
        return counts;
    }

    private boolean isShown(StoredChange line) {
        return !predicate.filter().hidden().contains(line.effect());
    }

    private Function<RowRef, byte[]> keyExtractor(ChangeQuery.Sort sort) {
        return SortKey.extractor(store, view, sort, columns, predicate.filter().ignored());
    }

    /** The first rows that {@link #filter} would return, without the counts. */
    public ListSection firstMatches(RowRefList refs, long count) {
        StoredChangeReader reader = new StoredChangeReader(store, view);
        Stream<RowRef> matches = Streams.stream(refs).filter(ref -> {
            cancellation.check();
            return predicate.matching(reader.read(ref), view).stream().anyMatch(this::isShown);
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
        Function<RowRef, byte[]> keyOf = keyExtractor(sort);
        return Streams.mapWithIndex(
                        Streams.stream(slice.refs()),
                        (ref, i) -> new Ranked(keyOf.apply(ref), slice.first() + i, requireNonNull(ref)))
                .collect(Comparators.least(count, Ranked.ORDER));
    }

    /** Sorts the rows of all sections into one section, without their headings. */
    public ListSection sort(List<ListSection> sections, ChangeQuery.Sort sort, RowRefFile into) {
        Function<RowRef, byte[]> keyOf = keyExtractor(sort);
        try (ExternalSorter sorter = new ExternalSorter(store, cancellation)) {
            for (ListSection section : sections) {
                section.entries().ifPresent(refs -> refs.forEach(ref -> sorter.add(keyOf.apply(ref), ref)));
            }
            return ListSection.of(
                    into.write(out -> sorter.drain((key, ref) -> out.accept(ref))), ListSection.total(sections));
        }
    }
}
