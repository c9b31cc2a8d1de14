package app.tidemark.log;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.storage.FileStat;
import app.tidemark.storage.TableRef;
import app.tidemark.storage.remote.RemoteFile;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of one table's {@code _delta_log}. */
final class LogFolder {
    private static final Pattern COMMIT = Pattern.compile("(0\\d{19})\\.json");
    private static final Pattern CHECKPOINT = Pattern.compile("(0\\d{19})\\.checkpoint(\\..+)?\\.(parquet|json)");

    private static final Pattern PART = Pattern.compile("(\\d{20})\\.checkpoint\\.\\d{10}\\.(\\d{10})\\.parquet");
    private static final String LAST_VERSION = "0" + Long.MAX_VALUE;

    private final TableRef table;

    record Listing(NavigableSet<Long> commits, NavigableSet<Long> checkpoints) {
        long first() {
            return commits.isEmpty() ? checkpoints.last() : commits.first();
        }

        long latest() {
            return Math.max(commits.isEmpty() ? 0 : commits.last(), checkpoints.isEmpty() ? 0 : checkpoints.last());
        }
    }

    LogFolder(TableRef table) {
        this.table = table;
    }

    Path commit(long version) {
        return table.commitFile(version);
    }

    /** Delta's own summary of the table at a version, which some writers leave. */
    Path summary(long version) {
        return table.logFile(version, ".crc");
    }

    CommitActions read(long version) {
        return CommitActions.read(commit(version), version);
    }

    /** A file of a log on the local disk: the file itself, or the copy of a remote one. */
    static Path readable(Path file) throws IOException {
        Optional<RemoteFile> remote = RemoteFile.of(file);
        return remote.isPresent() ? remote.get().cachedCopy() : file;
    }

    boolean has(long version) {
        return RemoteFile.of(commit(version))
                .map(file -> file.cachedStat().isPresent())
                .orElseGet(() -> commit(version).toFile().exists());
    }

    long modified(long version) {
        return RemoteFile.of(commit(version))
                .map(file -> file.cachedStat().map(FileStat::modified).orElse(0L))
                .orElseGet(() -> commit(version).toFile().lastModified());
    }

    /**
     * Changes whenever the commit's file is rewritten or removed.
     *
     * @param afresh whether to ask again about a remote one that has been seen
     */
    String fingerprint(long version, boolean afresh) {
        return RemoteFile.of(commit(version))
                .map(file -> (afresh ? file.refreshStat() : file.cachedStat()).toString())
                .orElseGet(() -> {
                    File file = commit(version).toFile();
                    return file.lastModified() + "/" + file.length();
                });
    }

    /** A remote listing can take minutes, so cancelling does not wait for it. */
    Listing list(Cancellation cancellation) {
        return table.isRemote() ? cancellation.await(this::list) : list();
    }

    Listing list() {
        Listing listing = new Listing(new TreeSet<>(), new TreeSet<>());
        Map<String, Integer> partsFound = new HashMap<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(table.logFolder())) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (name.contains(".checkpoint.")) {
                    // A checkpoint in several parts counts once all of them are there.
                    Matcher part = PART.matcher(name);
                    if (!part.matches()
                            || partsFound.merge(part.group(1) + part.group(2), 1, Integer::sum)
                                    == Long.parseLong(part.group(2))) {
                        addVersion(CHECKPOINT.matcher(name), listing.checkpoints());
                    }
                } else if (name.endsWith(".json")) {
                    addVersion(COMMIT.matcher(name), listing.commits());
                }
            }
        } catch (NoSuchFileException | NotDirectoryException e) {
            throw ErrorCode.TABLE_GONE.exception(table).causedBy(e);
        } catch (AccessDeniedException e) {
            throw ErrorCode.PATH_DENIED.exception(table.logFolder()).causedBy(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (listing.commits().isEmpty() && listing.checkpoints().isEmpty()) {
            throw ErrorCode.LOG_EMPTY.exception(table);
        }
        return listing;
    }

    private static void addVersion(Matcher name, Set<Long> versions) {
        if (name.matches() && name.group(1).compareTo(LAST_VERSION) <= 0) {
            versions.add(Long.parseLong(name.group(1)));
        }
    }
}
