package app.tidemark.changes.read;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.direct.DirectChangeReader;
import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.spark.DatasetCollector;
import app.tidemark.changes.spark.FeedFileScan;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.engine.SparkEngine;
import app.tidemark.error.ErrorCode;
import app.tidemark.log.FeedFile;
import app.tidemark.log.FeedFileLister;
import app.tidemark.model.Commit;
import app.tidemark.model.FileFilter;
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
public final class VersionReader {
    private final SparkEngine engine;
    private final Timeline timeline;
    private final RowStore store;
    private final Cancellation cancellation;
    private final FeedFileLister lister;

    /** Leaves out rows that are not wanted, before they are stored. */
    public interface Narrowing {
        Narrowing NONE = (rows, schema) -> rows;

        Dataset<Row> apply(Dataset<Row> rows, Schema schema);
    }

    public VersionReader(SparkEngine engine, Timeline timeline, RowStore store, Cancellation cancellation) {
        this.engine = engine;
        this.timeline = timeline;
        this.store = store;
        this.cancellation = cancellation;
        this.lister = new FeedFileLister(timeline, engine.sessionZone(), cancellation);
    }

    public List<CommitRows> read(ReadSplit span) {
        return read(span, FileFilter.ALL, Narrowing.NONE);
    }

    /** A block for each version that has rows, oldest first. */
    public List<CommitRows> read(ReadSplit span, FileFilter files, Narrowing narrowing) {
        List<CommitRows> blocks =
                explained(span.versions(), () -> readFiles(span, filesOf(span.versions(), files), narrowing));
        return span.reconstructed()
                ? blocks.stream()
                        .map(this::withoutRewrittenRows)
                        .filter(block -> block.refs().size() > 0)
                        .toList()
                : blocks;
    }

    /** The rows of some of a version's files as inserts, counting the files as a stream's initial snapshot does. */
    public List<CommitRows> readSnapshot(long version, long from, long until) {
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
    public Optional<List<CommitRows>> readWithoutSpark(VersionRange versions, long maxRows) {
        return new DirectChangeReader(store, cancellation)
                .read(
                        filesOf(versions, FileFilter.ALL),
                        timeline.at(versions.to()).table(),
                        false,
                        maxRows);
    }

    private List<FeedFile> filesOf(VersionRange versions, FileFilter choice) {
        List<FeedFile> files = new ArrayList<>();
        for (Commit commit : timeline.commits(versions)) {
            cancellation.check();
            files.addAll(lister.changes(commit, choice));
        }
        return files;
    }

    /** A failure that has no known cause is a bug, and its report needs to say where it was met. */
    private List<CommitRows> explained(VersionRange versions, Supplier<List<CommitRows>> read) {
        try {
            return read.get();
        } catch (Exception e) {
            cancellation.check();
            if (e instanceof CancellationException || !ExceptionTranslator.isBug(e)) {
                throw e;
            }
            throw ErrorCode.READ_BUG
                    .exception(
                            versions.inWords(),
                            timeline.location().commitFile(versions.from()),
                            ExceptionTranslator.rootCauseMessage(e),
                            ExceptionTranslator.appVersion())
                    .causedBy(e);
        }
    }

    /** A file that is rewritten for one row's sake removes and adds all its other rows too. */
    private CommitRows withoutRewrittenRows(CommitRows block) {
        if (block.counts().inserts() == 0 || block.counts().deletes() == 0) {
            return block;
        }
        NetChangeCalculator.Result net = NetChangeCalculator.compute(
                store, List.of(block), timeline.columns(VersionRange.of(block.version())), List.of(), cancellation);
        return new CommitRows(block.version(), net.entries(), net.counts(), block.files(), true);
    }

    private List<CommitRows> readFiles(ReadSplit span, List<FeedFile> files, Narrowing narrowing) {
        Commit first = timeline.at(span.versions().from());
        if (first.isSchemaReadCompatible() || first.fileSummary().changeFiles()) {
            return query(files, first.table(), span.reconstructed(), narrowing);
        }
        // This commit swaps the schema and the rows at once, so the rows that it removes have the schema from before.
        Map<Boolean, List<FeedFile>> removed =
                files.stream().collect(Collectors.partitioningBy(file -> file.role() == FeedFile.Role.REMOVED));
        List<CommitRows> halves = new ArrayList<>(query(
                requireNonNull(removed.get(true)),
                timeline.at(first.version() - 1).table(),
                span.reconstructed(),
                narrowing));
        halves.addAll(query(requireNonNull(removed.get(false)), first.table(), span.reconstructed(), narrowing));
        return halves.size() < 2 ? halves : List.of(join(halves.get(0), halves.get(1)));
    }

    private List<CommitRows> query(
            List<FeedFile> files, TableDefinition table, boolean reconstructed, Narrowing narrowing) {
        if (files.isEmpty()) {
            return List.of();
        }
        Optional<List<CommitRows>> direct =
                narrowing.equals(Narrowing.NONE) && !engine.settings().usesCluster()
                        ? new DirectChangeReader(store, cancellation)
                                .read(files, table, reconstructed, DirectChangeReader.EVERY_ROW)
                        : Optional.empty();
        return direct.orElseGet(() -> engine.call(cancellation, spark -> {
            engine.requireVisibleToExecutors(spark, timeline.location().logFolder());
            return new DatasetCollector(store, reconstructed, cancellation)
                    .collect(
                            narrowing.apply(new FeedFileScan(spark, table).rows(files), table.schema()),
                            table.schema(),
                            files);
        }));
    }

    private CommitRows join(CommitRows first, CommitRows second) {
        RowRefList entries = store.refs().write(out -> {
            first.refs().forEach(out);
            second.refs().forEach(out);
        });
        List<String> files =
                Stream.concat(first.files().stream(), second.files().stream()).toList();
        return new CommitRows(
                first.version(), entries, first.counts().plus(second.counts()), files, first.reconstructed());
    }
}
