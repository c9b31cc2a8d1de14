package app.tidemark.storage.remote;

import app.tidemark.storage.FileStat;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An address as an NIO path. It is always absolute. */
public final class RemotePath extends NamedPath {
    private final Address address;
    private final @Nullable FileStat stamp;

    RemotePath(RemoteFileSystem files, Address address) {
        this(files, address, null);
    }

    /** @param stamp what the listing that gave this path said, which saves asking again */
    RemotePath(RemoteFileSystem files, Address address, @Nullable FileStat stamp) {
        super(files, address.names());
        this.address = address;
        this.stamp = stamp;
    }

    public Address address() {
        return address;
    }

    Optional<FileStat> stamp() {
        return Optional.ofNullable(stamp);
    }

    @Override
    public boolean isAbsolute() {
        return true;
    }

    @Override
    public Path getRoot() {
        return resolve("/");
    }

    @Override
    public @Nullable Path getParent() {
        return address.names().isEmpty() ? null : resolve("..");
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof RemotePath remote && remote.address.contains(address);
    }

    @Override
    public Path resolve(String other) {
        return new RemotePath(getFileSystem(), address.resolve(other));
    }

    @Override
    public Path resolve(Path other) {
        return other.isAbsolute() ? other : resolve(other.toString());
    }

    @Override
    public URI toUri() {
        try {
            return new URI(address.store().sparkScheme(), address.authority(), "/" + address.key(), null, null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        getFileSystem().provider().checkAccess(this);
        return new RemotePath(getFileSystem(), address);
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
