package app.tidemark.teach.files;

import app.tidemark.model.TableLocation;
import app.tidemark.model.Typed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A file or folder in a table or a checkpoint.
 *
 * @param place its relative path, which starts with "table/" or "checkpoint/"
 */
public record FileEntry(Path path, String place, long bytes, Instant modified) {
    /** How many entries of one folder are listed at most, besides those that are asked for by name. */
    public static final int MAX_LISTED = 1_000;

    private static final Comparator<FileEntry> ORDER = Comparator.comparing((FileEntry entry) -> !entry.isFolder())
            // Log and checkpoint files are numbered. Data files have random names, so they are sorted by time.
            .thenComparing(entry -> entry.isFolder() || entry.number() >= 0 ? Instant.EPOCH : entry.modified())
            .thenComparingLong(FileEntry::number)
            .thenComparing(FileEntry::name);

    /** @param leftOut how many older entries were omitted */
    public record Listing(List<FileEntry> entries, int leftOut) {}

    public static FileEntry ofTable(TableLocation table) {
        return new FileEntry(table.path(), "table/", 0, Instant.EPOCH);
    }

    public static FileEntry ofCheckpoint(Path folder) {
        return new FileEntry(folder, "checkpoint/", 0, Instant.EPOCH);
    }

    public String name() {
        return new TableLocation(path).name();
    }

    public boolean isFolder() {
        return place.endsWith("/");
    }

    public boolean isParquet() {
        return place.endsWith(".parquet");
    }

    public FileKind kind() {
        return FileKind.at(place);
    }

    private long number() {
        int start = place.lastIndexOf('/', place.length() - 2) + 1;
        int end = start;
        while (end < place.length() && Character.isDigit(place.charAt(end))) {
            end++;
        }
        boolean numbered = end > start && (end == place.length() || place.charAt(end) == '.');
        return numbered ? Typed.wholeNumber(place.substring(start, end)).orElse(-1) : -1;
    }

    /** Lists the folder. The result is empty if the folder no longer exists. */
    public Listing list(Predicate<Path> wanted) {
        List<FileEntry> all = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
            children.forEach(child -> read(child).ifPresent(all::add));
        } catch (NoSuchFileException e) {
            return new Listing(List.of(), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        all.sort(ORDER);
        List<FileEntry> kept = IntStream.range(0, all.size())
                .filter(i -> i >= all.size() - MAX_LISTED
                        || all.get(i).name().startsWith("_")
                        || wanted.test(all.get(i).path()))
                .mapToObj(all::get)
                .toList();
        return new Listing(kept, all.size() - kept.size());
    }

    private Optional<FileEntry> read(Path child) {
        try {
            BasicFileAttributes file = Files.readAttributes(child, BasicFileAttributes.class);
            String name = place + child.getFileName();
            return Optional.of(
                    file.isDirectory()
                            ? new FileEntry(child, name + "/", 0, Instant.EPOCH)
                            : new FileEntry(
                                    child,
                                    name,
                                    file.size(),
                                    file.lastModifiedTime().toInstant()));
        } catch (IOException e) {
            // It was deleted after the folder was listed.
            return Optional.empty();
        }
    }
}
