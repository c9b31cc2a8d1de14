package app.tidemark.changes.read;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.direct.DirectChangeReader;
import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.scan.ChangeReader;
import app.tidemark.changes.scan.ScanFilter;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.spark.SparkChangeReader;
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
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.storage.StoragePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads versions of a table into a {@link RowStore}. This is the one class that chooses a {@link ChangeReader}: the
 * direct reader where it accepts the request and no cluster is set, and Spark otherwise.
 */
public final class VersionReader {
    public static final long EVERY_ROW = DirectChangeReader.EVERY_ROW;

    private final SparkEngine engine;
    private final Timeline timeline;
    private final RowStore store;
    private final Cancellation cancellation;
    private final FeedFileLister lister;
    private final boolean sparkOnly;

    public VersionReader(SparkEngine engine, Timeline timeline, RowStore store, Cancellation cancellation) {
        this(engine, timeline, store, cancellation, engine.settings().usesCluster());
    }

    private VersionReader(
            SparkEngine engine, Timeline timeline, RowStore store, Cancellation cancellation, boolean sparkOnly) {
        this.sparkOnly = sparkOnly;
        this.engine = engine;
        this.timeline = timeline;
        this.store = store;
        this.cancellation = cancellation;
        this.lister = new FeedFileLister(timeline, engine.sessionZone(), cancellation);
    }

    /** Loads the classes that a first read needs. */
    public static void warmUp() {
        DirectChangeReader.warmUp();
    }

    /** A reader that always uses Spark, as on a cluster, so that the two readers can be compared. */
    public VersionReader withSparkOnly() {
        return new VersionReader(engine, timeline, store, cancellation, true);
    }

    public List<CommitRows> read(ReadSplit split) {
        return read(split, FileFilter.ALL, ScanFilter.NONE);
    }

    /** The rows of each version that has any, oldest first. */
    public List<CommitRows> read(ReadSplit split, FileFilter files, ScanFilter filter) {
        List<CommitRows> versions =
                reportingBugs(split.versions(), () -> readFiles(split, filesOf(split.versions(), files), filter));
        return split.reconstructed()
                ? versions.stream()
                        .map(this::withoutRewrittenRows)
                        .filter(rows -> rows.refs().size() > 0)
                        .toList()
                : versions;
    }

    /** The rows of some of a version's files as inserts, counting the files as a stream's initial snapshot does. */
    public List<CommitRows> readSnapshot(long version, long from, long until) {
        return reportingBugs(VersionRange.of(version), () -> {
            List<FeedFile> files = lister.snapshot(version, from, until);
            return scan(ScanRequest.of(files, timeline.at(version).table()));
        });
    }

    /**
     * Reads recorded versions that share one schema for a preview, even if a cluster is set. Empty if that needs Spark.
     *
     * @param maxRows for each version
     */
    public Optional<List<CommitRows>> readWithoutSpark(VersionRange versions, long maxRows) {
        TableDefinition table = timeline.at(versions.to()).table();
        ScanRequest request = ScanRequest.of(filesOf(versions, FileFilter.ALL), table);
        return new DirectChangeReader(store, maxRows, cancellation).read(request);
    }

    private List<FeedFile> filesOf(VersionRange versions, FileFilter filter) {
        List<FeedFile> files = new ArrayList<>();
        for (Commit commit : timeline.commits(versions)) {
            cancellation.check();
            files.addAll(lister.changes(commit, filter));
        }
        return files;
    }

    /** A failure that has no known cause is a bug, and its report must name the versions being read. */
    private List<CommitRows> reportingBugs(VersionRange versions, Supplier<List<CommitRows>> read) {
        try {
            return read.get();
        } catch (Exception e) {
            cancellation.check();
            if (e instanceof CancellationException || !ExceptionTranslator.isBug(e)) {
                throw e;
            }
            StoragePath file = timeline.location().commitFile(versions.from());
            String cause = ExceptionTranslator.rootCauseMessage(e);
            throw ErrorCode.READ_BUG
                    .exception(versions.inWords(), file, cause, ExceptionTranslator.appVersion())
                    .causedBy(e);
        }
    }

    /** Rewriting a file to change one row also removes and adds its other rows. This cancels those out. */
    private CommitRows withoutRewrittenRows(CommitRows rows) {
        if (rows.counts().inserts() == 0 || rows.counts().deletes() == 0) {
            return rows;
        }
        NetChangeCalculator.Result net = NetChangeCalculator.compute(
                store, List.of(rows), timeline.columns(VersionRange.of(rows.version())), List.of(), cancellation);
        return new CommitRows(rows.version(), net.entries(), net.counts(), rows.files(), true);
    }

    private List<CommitRows> readFiles(ReadSplit split, List<FeedFile> files, ScanFilter filter) {
        Commit first = timeline.at(split.versions().from());
        BiFunction<List<FeedFile>, Boolean, List<CommitRows>> read = (some, removed) -> {
            TableDefinition table = timeline.definitionOfFiles(first, removed);
            return scan(new ScanRequest(some, table, filter, ScanRequest.ALL_COLUMNS, split.reconstructed()));
        };
        if (first.isSchemaReadCompatible() || first.fileSummary().changeFiles()) {
            return read.apply(files, false);
        }
        // The split is this one commit, and the files that it removes have another schema than the rest.
        Map<Boolean, List<FeedFile>> removed =
                files.stream().collect(Collectors.partitioningBy(file -> file.role() == FeedFile.Role.REMOVED));
        List<CommitRows> halves = Stream.of(true, false)
                .flatMap(side -> read.apply(requireNonNull(removed.get(side)), side).stream())
                .toList();
        return halves.size() < 2 ? halves : List.of(join(halves.get(0), halves.get(1)));
    }

    private List<CommitRows> scan(ScanRequest request) {
        if (request.files().isEmpty()) {
            return List.of();
        }
        ChangeReader spark = new SparkChangeReader(engine, timeline.location(), store, cancellation);
        ChangeReader first = sparkOnly ? spark : new DirectChangeReader(store, EVERY_ROW, cancellation);
        return first.read(request).or(() -> spark.read(request)).orElseThrow();
    }

    private CommitRows join(CommitRows first, CommitRows second) {
        RowRefList refs = store.refs().write(out -> {
            first.refs().forEach(out);
            second.refs().forEach(out);
        });
        List<String> files =
                Stream.concat(first.files().stream(), second.files().stream()).toList();
        return new CommitRows(
                first.version(), refs, first.counts().plus(second.counts()), files, first.reconstructed());
    }
}
