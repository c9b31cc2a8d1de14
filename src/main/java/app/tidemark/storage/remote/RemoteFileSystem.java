package app.tidemark.storage.remote;

import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** All that some connections reach, as one read-only NIO file system. */
public final class RemoteFileSystem extends FileSystem {
    private static final FileSystemProvider PROVIDER = new RemoteProvider();

    private final ConnectionRegistry connections;
    private final LogFileCache copies;

    RemoteFileSystem(ConnectionRegistry connections, LogFileCache copies) {
        this.connections = connections;
        this.copies = copies;
    }

    ConnectionRegistry connections() {
        return connections;
    }

    LogFileCache copies() {
        return copies;
    }

    @Override
    public FileSystemProvider provider() {
        return PROVIDER;
    }

    @Override
    public Path getPath(String first, String... more) {
        return new NamedPath(
                this, Stream.concat(Stream.of(first), Stream.of(more)).toList());
    }

    @Override
    public void close() {
        // Hadoop holds the connectors.
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return true;
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of();
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic");
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        throw new UnsupportedOperationException();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }
}
