package app.tidemark.storage.remote;

import app.tidemark.error.ErrorCode;
import app.tidemark.storage.FileStat;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.functional.FutureIO;

/**
 * Hadoop's {@code s3:} and {@code abfss:} schemes. It hands each path to the connector of the connection that covers it. Every
 * write of Spark's and Delta's passes here, so this is what keeps a connection read-only.
 */
public final class ObjectStoreFileSystem extends FileSystem {
    private URI uri = URI.create("s3a://unset");
    private List<BucketConfig> buckets = List.of();

    /** For use outside Spark. Its paths are given by {@link #pathOf}. */
    public static ObjectStoreFileSystem of(BucketConfig config) {
        ObjectStoreFileSystem files = new ObjectStoreFileSystem();
        files.uri = pathOf(config.address().resolve("/")).toUri();
        files.buckets = List.of(config);
        return files;
    }

    public static Path pathOf(Address place) {
        return new Path(place.store().descriptor().sparkScheme(), place.authority(), "/" + place.key());
    }

    @Override
    public void initialize(URI name, Configuration configuration) throws IOException {
        setConf(configuration);
        uri = URI.create(name.getScheme() + "://" + name.getRawAuthority());
        buckets = BucketConfig.allIn(configuration);
    }

    @Override
    public URI getUri() {
        return uri;
    }

    @Override
    public String getScheme() {
        return uri.getScheme();
    }

    @Override
    protected void checkPath(Path path) {
        // Delta's S3 log store drops the label from a bucket's name, and goes on with the same file system.
    }

    private StoreErrorMapper errorMapper(Path path) throws IOException {
        Address place =
                Address.parse(uri.toString()).orElseThrow().resolve(path.toUri().getPath());
        return new StoreErrorMapper(
                place.nearest(buckets, BucketConfig::address)
                        .orElseThrow(() -> new StoreException(ErrorCode.STORE_NO_CONNECTION, "", place.toString(), "")),
                place);
    }

    private <T> T read(Path path, StoreConnector.Call<T> call) throws IOException {
        StoreErrorMapper guard = errorMapper(path);
        return guard.get(() -> {
            FileSystem connector = CachedFileSystem.of(guard.bucket());
            return call.send(connector, at(connector.getUri(), path));
        });
    }

    <T> T write(Path path, StoreConnector.Call<T> call) throws IOException {
        checkWritable(path);
        return read(path, call);
    }

    private void checkWritable(Path path) throws IOException {
        StoreErrorMapper mapper = errorMapper(path);
        Address address = mapper.place();
        if (!mapper.bucket().mayWrite(address)) {
            throw new StoreException(ErrorCode.STORE_READ_ONLY, mapper.bucket().name(), address.toString(), "");
        }
    }

    private static Path at(URI bucket, Path path) {
        String name = path.toUri().getPath();
        return new Path(bucket.getScheme(), bucket.getAuthority(), name.isEmpty() ? "/" : name);
    }

    private FileStatus outer(FileStatus status) {
        status.setPath(at(uri, status.getPath()));
        return status;
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        return outer(read(path, storeOf(path)::status));
    }

    /** A file's status as a listing would give it, at the cost of one request. */
    public Optional<FileStatus> findFile(Address place) throws IOException {
        try {
            return read(pathOf(place), place.store().connector()::findFile).map(this::outer);
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    /** Fails as any request about a folder would, but with the server's reason. The folder need not exist. */
    boolean checkAccess(Address folder) throws IOException {
        try {
            return read(pathOf(folder), folder.store().connector()::hasEntries);
        } catch (FileNotFoundException e) {
            // The server answered, and accepted the credentials.
            return false;
        }
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        return Stream.of(read(path, FileSystem::listStatus)).map(this::outer).toArray(FileStatus[]::new);
    }

    /** What is in a folder, or with {@code deep} every file below it, a page of the listing at a time. */
    boolean visit(Address folder, boolean deep, Predicate<FileStatus> goOn) throws IOException {
        return read(pathOf(folder), (connector, path) -> {
            RemoteIterator<? extends FileStatus> entries =
                    deep ? connector.listFiles(path, true) : connector.listStatusIterator(path);
            boolean wanted = true;
            while (wanted && entries.hasNext()) {
                wanted = goOn.test(outer(entries.next()));
            }
            return wanted;
        });
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        return errorMapper(path).reading(read(path, (connector, file) -> connector.open(file, bufferSize)));
    }

    /** Knowing what a listing said saves a request. */
    FSDataInputStream open(Address file, FileStat stat) throws IOException {
        return errorMapper(pathOf(file)).reading(read(pathOf(file), (connector, path) -> {
            FutureDataInputStreamBuilder opening =
                    connector.openFile(path).optLong(Options.OpenFileOptions.FS_OPTION_OPENFILE_LENGTH, stat.size());
            return FutureIO.awaitFuture(
                    file.store().connector().withStat(opening, path, stat).build());
        }));
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            boolean overwrite,
            int bufferSize,
            short replication,
            long blockSize,
            Progressable progress)
            throws IOException {
        StoreConnector store = storeOf(path);
        return errorMapper(path).writing(write(path, (connector, file) -> {
            Optional<OutputStream> conditional = overwrite ? Optional.empty() : store.createIfAbsent(connector, file);
            return conditional.isPresent()
                    ? new FSDataOutputStream(conditional.get(), null)
                    : connector.create(file, permission, overwrite, bufferSize, replication, blockSize, progress);
        }));
    }

    private StoreConnector storeOf(Path path) throws IOException {
        return errorMapper(path).place().store().connector();
    }

    @Override
    public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) {
        throw new UnsupportedOperationException("Delta never appends to a file");
    }

    @Override
    public boolean rename(Path source, Path target) throws IOException {
        checkWritable(target);
        return write(source, (connector, from) -> connector.rename(from, at(connector.getUri(), target)));
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        return write(path, (connector, file) -> connector.delete(file, recursive));
    }

    @Override
    public boolean mkdirs(Path path, FsPermission permission) throws IOException {
        return write(path, (connector, folder) -> connector.mkdirs(folder, permission));
    }

    @Override
    public void setWorkingDirectory(Path folder) {
        // Every path is absolute.
    }

    @Override
    public Path getWorkingDirectory() {
        return at(uri, new Path("/"));
    }
}
