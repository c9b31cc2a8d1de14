package app.tidemark.log;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.TableDefinition;
import app.tidemark.storage.StoragePath;
import app.tidemark.storage.TableRef;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@link CommitSource} that lists and reads the files of a {@code _delta_log} folder. */
abstract class LogFolder implements CommitSource {
    private static final Pattern COMMIT = Pattern.compile("(0\\d{19})\\.json");
    private static final Pattern CHECKPOINT = Pattern.compile("(0\\d{19})\\.checkpoint(\\..+)?\\.(parquet|json)");

    private static final Pattern PART = Pattern.compile("(\\d{20})\\.checkpoint\\.\\d{10}\\.(\\d{10})\\.parquet");
    private static final String LAST_VERSION = "0" + Long.MAX_VALUE;

    final TableRef table;

    LogFolder(TableRef table) {
        this.table = table;
    }

    /** A file of the log on the local disk: the file itself, or a copy of it. */
    abstract Path onLocalDisk(StoragePath file) throws IOException;

    abstract KernelInternals kernel();

    @Override
    public StoragePath fileOf(long version) {
        return table.commitFile(version);
    }

    @Override
    public CommitActions read(long version) {
        return CommitActions.read(() -> Files.newInputStream(onLocalDisk(fileOf(version))), fileOf(version), version);
    }

    @Override
    public TableDefinition definitionAt(long checkpoint) {
        return fromChecksumFile(checkpoint).orElseGet(() -> kernel().definitionAt(checkpoint));
    }

    /** Some writers leave a {@code .crc} file for a version, which is far quicker to read than its checkpoint. */
    private Optional<TableDefinition> fromChecksumFile(long version) {
        try {
            JsonNode checksum = CommitActions.JSON.readTree(
                    onLocalDisk(table.logFile(version, ".crc")).toFile());
            return Optional.ofNullable(
                    MetadataParser.after(null, checksum.path("metadata"), checksum.path("protocol")));
        } catch (IOException e) {
            // The file is optional, and the checkpoint holds the same facts.
            return Optional.empty();
        }
    }

    @Override
    public List<FileAction> filesAt(long version) {
        return kernel().filesAt(version);
    }

    @Override
    public Optional<Long> lastTransaction(long version, String appId) {
        return kernel().lastTransaction(version, appId);
    }

    @Override
    public Versions list(Cancellation cancellation) {
        Versions listing = new Versions(new TreeSet<>(), new TreeSet<>());
        Map<String, Integer> partsFound = new HashMap<>();
        try {
            for (StoragePath entry : table.logFolder().list()) {
                String name = entry.name();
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
