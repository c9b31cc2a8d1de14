package app.tidemark.storage.remote;

import static app.tidemark.storage.remote.ObjectStoreFileSystem.pathOf;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;

/** Writes, moves and deletes single files in an object store. Each fails unless the connection allows writing. */
public final class RemoteFileWriter {
    private RemoteFileWriter() {}

    public static void write(RemotePath file, byte[] content) throws IOException {
        file.send(store -> {
            try (OutputStream out = store.create(pathOf(file.address()), true)) {
                out.write(content);
            }
            return file;
        });
    }

    /** Not atomic: for a moment there is no file at the target, but never a partial one. */
    public static void replace(RemotePath source, RemotePath target) throws IOException {
        deleteIfExists(target);
        if (!source.send(store -> store.rename(pathOf(source.address()), pathOf(target.address())))) {
            throw new FileSystemException(source.toString(), target.toString(), "The store refused the move");
        }
    }

    public static void deleteIfExists(RemotePath file) throws IOException {
        if (file.exists()) {
            file.send(store -> store.delete(pathOf(file.address()), false));
        }
    }
}
