package app.tidemark.changes.cluster;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.ChangeSequence;
import app.tidemark.engine.SparkEngine;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.UpdateSummary;
import app.tidemark.model.ViewKind;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** The lines of a view, cached on the executors' disks. The driver knows only how many lines each block has. */
public final class ClusterChanges implements AutoCloseable {
    /** The most blocks that one job fetches, and that the driver keeps. */
    private static final int BLOCKS_PER_FETCH = 32;

    private final SparkEngine engine;
    private final SparkSession spark;
    private final ViewKind view;
    private final List<RowLayout> layouts;
    private final JavaRDD<Block> blocks;
    private final NavigableMap<Long, Place> byFirstLine = new TreeMap<>();
    private final Map<Integer, Long> firstLineOfPartition = new HashMap<>();
    private final NavigableMap<Long, VersionTotals> totals = new TreeMap<>();
    private final Cache<Long, Block> fetched = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(BLOCKS_PER_FETCH)
            .build();
    private long size;

    private record Place(int partition, Block.Shape shape, List<VersionTotals> totals) implements Serializable {}

    private record Located(long firstLine, Block block) implements Serializable {}

    private ClusterChanges(SparkEngine engine, ClusterRows rows, ViewKind view, JavaRDD<Block> blocks) {
        this.engine = engine;
        this.spark = rows.shuffle().spark();
        this.view = view;
        this.layouts = rows.layouts();
        this.blocks = blocks;
    }

    /** Runs the job that computes the blocks, and keeps them. */
    static ClusterChanges cache(
            SparkEngine engine,
            ClusterRows rows,
            ViewKind view,
            JavaRDD<Block> blocks,
            Collection<VersionTotals> known) {
        ClusterChanges changes = new ClusterChanges(engine, rows, view, blocks.persist(StorageLevel.DISK_ONLY()));
        try {
            known.forEach(changes::add);
            blocks.mapPartitionsWithIndex(new Describe(), true).collect().forEach(changes::add);
            return changes;
        } catch (Exception e) {
            changes.close();
            throw e;
        }
    }

    private void add(Place place) {
        firstLineOfPartition.putIfAbsent(place.partition(), size);
        if (place.shape().lines() > 0) {
            byFirstLine.put(size, place);
        }
        size += place.shape().lines();
        place.totals().forEach(this::add);
    }

    private void add(VersionTotals more) {
        totals.merge(more.version(), more, VersionTotals::plus);
    }

    public long size() {
        return size;
    }

    public ViewKind view() {
        return view;
    }

    /** All of its lines, as the one section of a list. */
    public ChangeList.Section asSection() {
        ChangeCounts matching =
                totals.values().stream().map(VersionTotals::matching).reduce(ChangeCounts.NONE, ChangeCounts::plus);
        return new ChangeList.Section(Optional.empty(), Optional.of(slice(0, size)), matching);
    }

    public long duplicateKeys() {
        return totals.values().stream().mapToLong(VersionTotals::duplicateKeys).sum();
    }

    /** What all its updates changed, whatever the filter. */
    public UpdateSummary updates() {
        return UpdateSummary.sum(totals.values().stream()
                .flatMap(version -> Stream.ofNullable(version.paired()))
                .map(VersionTotals.Paired::updates));
    }

    /** By version, oldest first. */
    public NavigableMap<Long, VersionTotals> totals() {
        return Collections.unmodifiableNavigableMap(totals);
    }

    /** Whether a line has two rows. */
    public boolean isPair(long line) {
        Map.Entry<Long, Place> block = byFirstLine.floorEntry(line);
        return block.getValue().shape().pairs().get((int) (line - block.getKey()));
    }

    /** Some consecutive lines. */
    public record Slice(ClusterChanges all, long from, long size) implements ChangeSequence {
        @Override
        public void forEach(long start, long count, Consumer<StoredChange> visit) {
            all.fetch(from + start, from + Math.min(size, start + count), visit);
        }

        public Dataset<Row> toDataset(SparkSession session, StructType type, ChangeEncoder encoder) {
            return Shuffle.toDataset(session, encoded(encoder), type);
        }

        /** In order. */
        public JavaRDD<InternalRow> encoded(ChangeEncoder encoder) {
            return all.blocksOf(from, from + size)
                    .mapPartitions(new Encode(from, from + size, all.view, all.layouts, encoder));
        }
    }

    public Slice slice(long from, long count) {
        return new Slice(this, from, Math.max(0, Math.min(count, size - from)));
    }

    private void fetch(long from, long until, Consumer<StoredChange> visit) {
        for (long line = from; line < until; ) {
            long first = requireNonNull(byFirstLine.floorKey(line));
            Block block = Optional.ofNullable(fetched.getIfPresent(first)).orElseGet(() -> fetchFrom(first, until));
            block.changes(line - first, until - first, view, layouts).forEach(visit);
            line = first + block.shape().lines();
        }
    }

    /** Fetches a block, and some of those after it that hold wanted lines. */
    private Block fetchFrom(long first, long until) {
        if (!engine.isCurrent(spark)) {
            throw ErrorCode.ENGINE_STOPPED.exception();
        }
        long end = byFirstLine.tailMap(first).keySet().stream()
                .skip(BLOCKS_PER_FETCH)
                .findFirst()
                .orElse(size);
        List<Located> found = blocksOf(first, Math.min(end, until)).collect();
        found.forEach(next -> fetched.put(next.firstLine(), next.block()));
        return found.get(0).block();
    }

    /** The blocks that hold some lines. Only their partitions get a task. */
    private JavaRDD<Located> blocksOf(long from, long until) {
        Set<Integer> partitions = from >= until
                ? Set.of()
                : byFirstLine.subMap(byFirstLine.floorKey(from), until).values().stream()
                        .map(Place::partition)
                        .collect(Collectors.toSet());
        JavaRDD<Located> located = blocks.mapPartitionsWithIndex(new Locate(firstLineOfPartition, from, until), true);
        return PartitionPruningRDD.create(located.rdd(), new IsAmong(partitions))
                .toJavaRDD();
    }

    @Override
    public void close() {
        if (!spark.sparkContext().isStopped()) {
            blocks.unpersist(false);
        }
    }

    private record IsAmong(Set<Integer> partitions) implements scala.Function1<Object, Object>, Serializable {
        @Override
        public Object apply(Object partition) {
            return partitions.contains(partition);
        }
    }

    private record Describe() implements Function2<Integer, Iterator<Block>, Iterator<Place>> {
        @Override
        public Iterator<Place> call(Integer partition, Iterator<Block> blocks) {
            return Iterators.transform(blocks, block -> new Place(partition, block.shape(), block.totals()));
        }
    }

    private record Locate(Map<Integer, Long> firstLines, long from, long until)
            implements Function2<Integer, Iterator<Block>, Iterator<Located>> {
        @Override
        public Iterator<Located> call(Integer partition, Iterator<Block> blocks) {
            AtomicLong next = new AtomicLong(requireNonNull(firstLines.get(partition)));
            return Streams.stream(blocks)
                    .map(block -> new Located(next.getAndAdd(block.shape().lines()), block))
                    .takeWhile(found -> found.firstLine() < until)
                    .filter(found -> found.firstLine() + found.block().shape().lines() > from)
                    .iterator();
        }
    }

    private record Encode(long from, long until, ViewKind view, List<RowLayout> layouts, ChangeEncoder encoder)
            implements FlatMapFunction<Iterator<Located>, InternalRow> {
        @Override
        public Iterator<InternalRow> call(Iterator<Located> blocks) {
            Iterator<StoredChange> changes = Iterators.concat(Iterators.transform(
                    blocks,
                    found -> found.block()
                            .changes(from - found.firstLine(), until - found.firstLine(), view, layouts)
                            .iterator()));
            return Iterators.concat(Iterators.transform(changes, encoder.open()::apply));
        }
    }
}
