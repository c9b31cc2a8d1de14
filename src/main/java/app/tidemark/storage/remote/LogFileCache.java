package app.tidemark.storage.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.storage.FileStat;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOSupplier;

/**
 * Caches the files of remote logs on the local disk, so that a commit is fetched once. A copy's name depends on its
 * file's size, time and ETag, so a replaced table never gets the old table's copies.
 */
final class LogFileCache {
    private static final Duration MAX_AGE = Duration.ofDays(30);
    private static final long MAX_BYTES = 2L << 30;

    private final Path folder;
    private final Map<Address, Map<String, FileStat>> stats = new ConcurrentHashMap<>();
    private final Set<Path> used = ConcurrentHashMap.newKeySet();

    LogFileCache(Path folder) {
        this.folder = folder;
    }

    /** The cached stats of a log's files, by file name. */
    Map<String, FileStat> statsIn(Address log) {
        return stats.computeIfAbsent(log, first -> new ConcurrentHashMap<>());
    }

    Path get(Address log, String name, FileStat stat, IOSupplier<InputStream> content) throws IOException {
        Path logFolder = folder.resolve(prefix(log) + digest(log.toString()));
        // Existing caches have names made from this exact text.
        String version = "Stamp[isDirectory=%s, size=%s, modified=%s, tag=%s]"
                .formatted(stat.isDirectory(), stat.size(), stat.modified(), stat.tag());
        Path copy = logFolder.resolve(digest(name + version));
        if (used.add(logFolder)) {
            Files.setLastModifiedTime(Files.createDirectories(logFolder), FileTime.from(Instant.now()));
            prune();
        }
        // A power failure may have cut a copy short.
        if (!Files.exists(copy) || Files.size(copy) != stat.size()) {
            Path temporary = Files.createTempFile(Files.createDirectories(logFolder), null, null);
            try (InputStream in = content.get();
                    OutputStream out = Files.newOutputStream(temporary)) {
                if (in.transferTo(out) != stat.size()) {
                    throw new EOFException(name + " is not as long as its listing says");
                }
            } catch (IOException | RuntimeException e) {
                Files.deleteIfExists(temporary);
                throw e;
            }
            Files.move(temporary, copy, StandardCopyOption.ATOMIC_MOVE);
        }
        return copy;
    }

    /** Deletes the cached logs of a bucket's tables. */
    void discard(Address bucket) {
        filesIn(folder.toFile())
                .filter(log -> log.getName().startsWith(prefix(bucket)))
                .forEach(FileUtils::deleteQuietly);
    }

    /** Deletes the least recently opened logs, once in each run. */
    private void prune() {
        if (used.size() > 1) {
            return;
        }
        long bytes = 0;
        Comparator<File> newestFirst =
                Comparator.comparingLong(File::lastModified).reversed();
        for (File log : filesIn(folder.toFile()).sorted(newestFirst).toList()) {
            bytes += filesIn(log).mapToLong(File::length).sum();
            boolean stale = log.lastModified() < Instant.now().minus(MAX_AGE).toEpochMilli();
            if ((stale || bytes > MAX_BYTES) && !used.contains(log.toPath())) {
                FileUtils.deleteQuietly(log);
            }
        }
    }

    private static Stream<File> filesIn(File folder) {
        return Stream.of(Objects.requireNonNullElse(folder.listFiles(), new File[0]));
    }

    private static String prefix(Address address) {
        return digest(address.authority()).substring(0, 8) + "-";
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
