package app.tidemark.changes.read;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.direct.DirectReader;
import app.tidemark.changes.pair.Netting;
import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.Entries;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.Spooler;
import app.tidemark.engine.Engine;
import app.tidemark.engine.Failures;
import app.tidemark.log.FeedFile;
import app.tidemark.log.FeedFileLister;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Commit;
import app.tidemark.model.FileChoice;
import app.tidemark.model.Problem;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Reads versions of a table into a store: straight from their files where that is certain and no cluster was asked for, and else through Spark. */
public final class SpanReader {
    private final Engine engine;
    private final Timeline timeline;
    private final RowStore store;
    private final Cancellation cancellation;
    private final FeedFileLister lister;

    /** Leaves out rows that are not wanted, before they are stored. */
    public interface Narrowing {
        Narrowing NONE = (rows, schema) -> rows;

        Dataset<Row> apply(Dataset<Row> rows, Schema schema);
    }

    public SpanReader(Engine engine, Timeline timeline, RowStore store, Cancellation cancellation) {
        this.engine = engine;
        this.timeline = timeline;
        this.store = store;
        this.cancellation = cancellation;
        this.lister = new FeedFileLister(timeline, engine.sessionZone(), cancellation);
    }

    public List<Block> read(Span span) {
        return read(span, FileChoice.ALL, Narrowing.NONE);
    }

    /** A block for each version that has rows, oldest first. */
    public List<Block> read(Span span, FileChoice files, Narrowing narrowing) {
        List<Block> blocks =
                explained(span.versions(), () -> readFiles(span, filesOf(span.versions(), files), narrowing));
        return span.reconstructed()
                ? blocks.stream()
                        .map(this::withoutRewrittenRows)
                        .filter(block -> block.entries().size() > 0)
                        .toList()
                : blocks;
    }

    /** The rows of some of a version's files as inserts, counting the files as a stream's initial snapshot does. */
    public List<Block> readSnapshot(long version, long from, long until) {
        return explained(
                VersionRange.of(version),
                () -> query(
                        lister.snapshot(version, from, until),
                        timeline.at(version).table(),
                        false,
                        Narrowing.NONE));
    }

    /**
     * Recorded versions that share one schema, if that takes no Spark.
     *
     * @param maxRows for each version
     */
    public Optional<List<Block>> readWithoutSpark(VersionRange versions, long maxRows) {
        return new DirectReader(store, cancellation)
                .read(
                        filesOf(versions, FileChoice.ALL),
                        timeline.at(versions.to()).table(),
                        false,
                        maxRows);
    }

    private List<FeedFile> filesOf(VersionRange versions, FileChoice choice) {
        List<FeedFile> files = new ArrayList<>();
        for (Commit commit : timeline.commits(versions)) {
            cancellation.check();
            files.addAll(lister.changes(commit, choice));
        }
        return files;
    }

    /** A failure that has no known cause is a bug, and its report needs to say where it was met. */
    private List<Block> explained(VersionRange versions, Supplier<List<Block>> read) {
        try {
            return read.get();
        } catch (Exception e) {
            cancellation.check();
            if (e instanceof CancellationException || !Failures.isBug(e)) {
                throw e;
            }
            throw Problem.of(
                            "problem.read.bug",
                            versions.inWords(),
                            timeline.location().commitFile(versions.from()),
                            Failures.gist(e),
                            Failures.appVersion())
                    .causedBy(e);
        }
    }

    /** A file that is rewritten for one row's sake removes and adds all its other rows too. */
    private Block withoutRewrittenRows(Block block) {
        if (block.counts().inserts() == 0 || block.counts().deletes() == 0) {
            return block;
        }
        Netting.Net net = Netting.of(
                store, List.of(block), timeline.columns(VersionRange.of(block.version())), List.of(), cancellation);
        return new Block(block.version(), net.entries(), net.counts(), block.files(), true);
    }

    private List<Block> readFiles(Span span, List<FeedFile> files, Narrowing narrowing) {
        Commit first = timeline.at(span.versions().from());
        if (first.keepsOldFilesReadable() || first.footprint().changeFiles()) {
            return query(files, first.table(), span.reconstructed(), narrowing);
        }
        // This commit swaps the schema and the rows at once, so the rows that it removes have the schema from before.
        Map<Boolean, List<FeedFile>> removed =
                files.stream().collect(Collectors.partitioningBy(file -> file.role() == FeedFile.Role.REMOVED));
        List<Block> halves = new ArrayList<>(query(
                requireNonNull(removed.get(true)),
                timeline.at(first.version() - 1).table(),
                span.reconstructed(),
                narrowing));
        halves.addAll(query(requireNonNull(removed.get(false)), first.table(), span.reconstructed(), narrowing));
        return halves.size() < 2 ? halves : List.of(join(halves.get(0), halves.get(1)));
    }

    private List<Block> query(List<FeedFile> files, TableDefinition table, boolean reconstructed, Narrowing narrowing) {
        if (files.isEmpty()) {
            return List.of();
        }
        Optional<List<Block>> direct = narrowing.equals(Narrowing.NONE)
                        && !engine.settings().usesCluster()
                ? new DirectReader(store, cancellation).read(files, table, reconstructed, DirectReader.EVERY_ROW)
                : Optional.empty();
        return direct.orElseGet(() -> engine.call(cancellation, spark -> {
            engine.requireSeen(spark, timeline.location().logFolder());
            return new Spooler(store, reconstructed, cancellation)
                    .spoolInOrder(
                            narrowing.apply(new SparkScan(spark, table).rows(files), table.schema()),
                            table.schema(),
                            files);
        }));
    }

    private Block join(Block first, Block second) {
        Entries entries = store.entries().write(out -> {
            first.entries().forEach(out);
            second.entries().forEach(out);
        });
        List<String> files =
                Stream.concat(first.files().stream(), second.files().stream()).toList();
        return new Block(first.version(), entries, first.counts().plus(second.counts()), files, first.reconstructed());
    }
}
