package app.tidemark.storage.remote;

import app.tidemark.storage.azure.AzureConnector;
import app.tidemark.storage.s3.ConditionalCommitStream;
import app.tidemark.storage.s3.S3Connector;
import java.io.FileNotFoundException;
import java.io.IOException;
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

    /** One request to a connector. */
    private interface Call<T> {
        T to(FileSystem connector, Path path) throws IOException;
    }

    /** For use outside Spark. Its paths are given by {@link #pathOf}. */
    public static ObjectStoreFileSystem of(BucketConfig route) {
        ObjectStoreFileSystem files = new ObjectStoreFileSystem();
        files.uri = pathOf(route.address().resolve("/")).toUri();
        files.buckets = List.of(route);
        return files;
    }

    public static Path pathOf(Address place) {
        return new Path(place.store().sparkScheme(), place.authority(), "/" + place.key());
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
                        .orElseThrow(
                                () -> new StoreException(StoreErrorClassifier.NO_CONNECTION, "", place.toString(), "")),
                place);
    }

    private <T> T read(Path path, Call<T> call) throws IOException {
        StoreErrorMapper guard = errorMapper(path);
        return guard.get(() -> {
            FileSystem connector = CachedFileSystem.of(guard.bucket());
            return call.to(connector, inner(connector, path));
        });
    }

    private <T> T write(Path path, Call<T> call) throws IOException {
        checkWritable(path);
        return read(path, call);
    }

    private void checkWritable(Path path) throws IOException {
        StoreErrorMapper guard = errorMapper(path);
        if (!guard.bucket().mayWrite(guard.place())) {
            throw new StoreException(
                    StoreErrorClassifier.READ_ONLY,
                    guard.bucket().name(),
                    guard.place().toString(),
                    "");
        }
    }

    private static Path inner(FileSystem connector, Path path) {
        return at(connector.getUri(), path);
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
        return outer(read(
                path,
                errorMapper(path).place().store() == Address.Store.S3
                        ? FileSystem::getFileStatus
                        : AzureConnector::status));
    }

    /** A file's status as a listing would give it, at the cost of one request. */
    public Optional<FileStatus> findFile(Address place) throws IOException {
        try {
            return read(
                            pathOf(place),
                            (connector, path) -> place.store() == Address.Store.S3
                                    ? S3Connector.first(connector, place.key())
                                            .filter(found -> found.getPath().equals(path))
                                    : Optional.of(connector.getFileStatus(path)))
                    .map(this::outer);
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    /** Fails as any request about a folder would, but with the server's reason. The folder need not exist. */
    public void checkAccess(Address folder) throws IOException {
        try {
            read(
                    pathOf(folder),
                    (connector, path) -> folder.store() == Address.Store.S3
                            ? S3Connector.first(connector, folder.names().isEmpty() ? "" : folder.key() + "/")
                                    .isPresent()
                            : connector.listStatusIterator(path).hasNext());
        } catch (FileNotFoundException e) {
            // The server answered, and let us in.
        }
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        return Stream.of(read(path, FileSystem::listStatus)).map(this::outer).toArray(FileStatus[]::new);
    }

    /** What is in a folder, or with {@code deep} every file below it, a page of the listing at a time. */
    public void visit(Address folder, boolean deep, Predicate<FileStatus> goOn) throws IOException {
        read(pathOf(folder), (connector, path) -> {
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
    public FSDataInputStream open(Address file, long length, String tag) throws IOException {
        return errorMapper(pathOf(file)).reading(read(pathOf(file), (connector, path) -> {
            FutureDataInputStreamBuilder opening =
                    connector.openFile(path).optLong(Options.OpenFileOptions.FS_OPTION_OPENFILE_LENGTH, length);
            return FutureIO.awaitFuture((file.store() == Address.Store.S3
                            ? opening
                            : opening.withFileStatus(AzureConnector.known(path, length, tag)))
                    .build());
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
        boolean conditional = !overwrite
                && errorMapper(path).place().store() == Address.Store.S3
                && ConditionalCommitStream.isCommit(path);
        return errorMapper(path)
                .writing(write(
                        path,
                        (connector, file) -> conditional
                                ? new FSDataOutputStream(new ConditionalCommitStream(connector, file), null)
                                : connector.create(
                                        file, permission, overwrite, bufferSize, replication, blockSize, progress)));
    }

    /** Whether an S3 server refuses to overwrite a commit. Finding out writes an empty object in the folder, and deletes it. */
    public boolean supportsConditionalCreate(Address folder) throws IOException {
        return write(pathOf(folder), ConditionalCommitStream::isSupported);
    }

    @Override
    public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) {
        throw new UnsupportedOperationException("Delta never appends to a file");
    }

    @Override
    public boolean rename(Path source, Path target) throws IOException {
        checkWritable(target);
        return write(source, (connector, from) -> connector.rename(from, inner(connector, target)));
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
