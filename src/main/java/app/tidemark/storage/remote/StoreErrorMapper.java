package app.tidemark.storage.remote;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;

/** Runs the requests about one address, and turns their failures into {@link StoreException}s. */
record StoreErrorMapper(BucketConfig bucket, Address address) {

    <T> T get(IOSupplier<T> request) throws IOException {
        try {
            return request.get();
        } catch (IOException | RuntimeException e) {
            throw StoreException.from(e, bucket, address);
        }
    }

    private void run(IORunnable action) throws IOException {
        get(() -> {
            action.run();
            return true;
        });
    }

    FSDataInputStream reading(FSDataInputStream in) {
        return new FSDataInputStream(new FSInputStream() {
            @Override
            public void seek(long position) throws IOException {
                run(() -> in.seek(position));
            }

            @Override
            public long getPos() throws IOException {
                return in.getPos();
            }

            @Override
            public boolean seekToNewSource(long position) {
                return false;
            }

            @Override
            public int read() throws IOException {
                return get(in::read);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return get(() -> in.read(buffer, offset, length));
            }

            @Override
            public void close() throws IOException {
                run(in::close);
            }
        });
    }

    FSDataOutputStream writing(FSDataOutputStream out) {
        OutputStream mapped = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                run(() -> out.write(value));
            }

            @Override
            public void write(byte[] buffer, int offset, int length) throws IOException {
                run(() -> out.write(buffer, offset, length));
            }

            @Override
            public void close() throws IOException {
                run(out::close);
            }
        };
        return new FSDataOutputStream(mapped, null);
    }
}
