package app.tidemark.log;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.FileFilter;
import app.tidemark.model.Timeline;
import app.tidemark.parquet.ParquetFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.parquet.hadoop.metadata.BlockMetaData;

/** Counts the rows of a commit whose writer did not, from deletion vectors and Parquet's footers. It reads no row. */
public record FeedRowCounter(Timeline timeline) {
    /** With more files of one kind than this, the count is scaled up from these. */
    private static final int MAX_FILES = 8;

    /** Whether the log alone may give a commit far too few rows, or far too many. */
    public static boolean isNeededFor(Commit commit) {
        Commit.FileSummary files = commit.fileSummary();
        return !commit.hasMetrics()
                && commit.definition() != null
                && files.present()
                && files.files() > 0
                && (files.changeFiles()
                        || commit.estimate().deletes() > 0
                        || commit.estimate().inserts() <= files.files());
    }

    /** A change file's footer does not say which kinds its rows are, so that is taken from the operation. */
    public ChangeCounts count(Commit commit, Cancellation cancellation) {
        List<FeedFile> files =
                new FeedFileLister(timeline, ZoneOffset.UTC, cancellation).changes(commit, FileFilter.ALL);
        if (!commit.fileSummary().changeFiles()) {
            return new ChangeCounts(rowsIn(files, FeedFile.Role.ADDED), 0, 0, rowsIn(files, FeedFile.Role.REMOVED));
        }
        long rows = rowsIn(files, FeedFile.Role.CHANGES);
        long half = (rows + 1) / 2;
        if (commit.operation().equals("DELETE")) {
            return new ChangeCounts(0, 0, 0, rows);
        }
        return commit.mayReplaceRows() ? new ChangeCounts(half, 0, 0, rows - half) : new ChangeCounts(0, half, half, 0);
    }

    private static long rowsIn(List<FeedFile> all, FeedFile.Role role) {
        List<FeedFile> files = all.stream().filter(file -> file.role() == role).toList();
        List<FeedFile> sample = files.subList(0, Math.min(files.size(), MAX_FILES));
        ToDoubleFunction<List<FeedFile>> size = some ->
                some.stream().mapToDouble(file -> Math.max(1, file.bytes())).sum();
        long rows = sample.stream().mapToLong(FeedRowCounter::rowsIn).sum();
        return sample.size() == files.size()
                ? rows
                : Math.round(rows * size.applyAsDouble(files) / size.applyAsDouble(sample));
    }

    private static long rowsIn(FeedFile file) {
        RowSelection selection = file.rows().get();
        long listed = selection.listed().getLongCardinality();
        if (selection.onlyListed()) {
            return listed;
        }
        try (ParquetFile parquet = new ParquetFile(file.path(), file.bytes())) {
            return parquet.rowGroups().stream()
                            .mapToLong(BlockMetaData::getRowCount)
                            .sum()
                    - listed;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
