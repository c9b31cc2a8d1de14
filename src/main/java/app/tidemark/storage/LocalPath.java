package app.tidemark.storage;

import app.tidemark.concurrent.Cancellation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link StoragePath} on this computer. */
public record LocalPath(Path path) implements StoragePath {
    @Override
    public String name() {
        return String.valueOf(Objects.requireNonNullElse(path.getFileName(), path));
    }

    @Override
    public Optional<StoragePath> parent() {
        return Optional.ofNullable(path.getParent()).map(LocalPath::new);
    }

    @Override
    public StoragePath resolve(String relative) {
        return new LocalPath(path.resolve(relative));
    }

    @Override
    public Optional<StoragePath> resolveUrl(String url) {
        return url.regionMatches(true, 0, "file:", 0, "file:".length())
                ? Optional.of(resolve(url.replaceFirst("(?i)^file:(//(?=/))?(/(?=[a-z]:))?", "")))
                : Optional.empty();
    }

    @Override
    public URI toUri() {
        return path.toUri();
    }

    @Override
    public String toHadoopString() {
        return new org.apache.hadoop.fs.Path(path.toFile().toURI()).toString().replaceAll("(?<=[^:])/$", "");
    }

    @Override
    public Optional<Path> local() {
        return Optional.of(path);
    }

    @Override
    public StoragePath toRealPath() throws IOException {
        return new LocalPath(path.toRealPath());
    }

    @Override
    public StoragePath canonical() {
        return new LocalPath(LocalFiles.realPath(path));
    }

    @Override
    public FileStat stat() throws IOException {
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        return new FileStat(
                file.isDirectory(), file.size(), file.lastModifiedTime().toMillis(), "");
    }

    @Override
    public List<StoragePath> list() throws IOException {
        try (Stream<Path> entries = Files.list(path)) {
            return entries.<StoragePath>map(LocalPath::new).toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public SeekableByteChannel open() throws IOException {
        return Files.newByteChannel(path);
    }

    /** An inaccessible file does not count as missing. It fails later, when it is read. */
    @Override
    public Set<StoragePath> findMissing(Collection<StoragePath> files, Cancellation cancellation) {
        return files.stream()
                .filter(file -> file.local()
                        .filter(at -> !at.toFile().exists() && Files.notExists(at))
                        .isPresent())
                .collect(Collectors.toSet());
    }

    @Override
    public void requireWritableFolder() {
        LocalFiles.writableFolder(path);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
