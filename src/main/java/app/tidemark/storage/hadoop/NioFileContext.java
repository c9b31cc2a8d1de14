package app.tidemark.storage.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/** The {@code file:} scheme behind Hadoop's {@code FileContext}, which publishes commits and stream checkpoints. */
public final class NioFileContext extends DelegateToFileSystem {
    /** Hadoop calls this by reflection. */
    public NioFileContext(URI uri, Configuration configuration) throws IOException, URISyntaxException {
        super(uri, new RawNioFileSystem(), configuration, "file", false);
    }

    @Override
    public int getUriDefaultPort() {
        return -1;
    }

    @Override
    public boolean isValidName(String name) {
        // Hadoop's own rule refuses the colon of a drive letter.
        return true;
    }

    @Override
    public void renameInternal(Path source, Path target) throws IOException {
        renameInternal(source, target, false);
    }

    @Override
    public void renameInternal(Path source, Path target, boolean overwrite) throws IOException {
        java.nio.file.Path from = ((RawNioFileSystem) fsImpl).local(source);
        java.nio.file.Path to = ((RawNioFileSystem) fsImpl).local(target);
        try {
            if (overwrite) {
                Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
            } else {
                publish(from, to);
            }
        } catch (FileAlreadyExistsException e) {
            throw new org.apache.hadoop.fs.FileAlreadyExistsException(target + " already exists");
        } catch (NoSuchFileException e) {
            throw (FileNotFoundException) new FileNotFoundException(e.getMessage()).initCause(e);
        }
        Files.deleteIfExists(to.resolveSibling("." + to.getFileName() + ".crc"));
    }

    /** A hard link fails if its name is taken, in one step, where a rename would check first and then overwrite. */
    private static void publish(java.nio.file.Path from, java.nio.file.Path to) throws IOException {
        try {
            Files.createLink(to, from);
        } catch (FileAlreadyExistsException | NoSuchFileException e) {
            throw e;
        } catch (FileSystemException | UnsupportedOperationException e) {
            // A folder, or a drive without hard links such as exFAT.
            Files.move(from, to);
            return;
        }
        try {
            Files.delete(from);
        } catch (IOException e) {
            // The commit has succeeded. If this threw, Delta would commit a second time.
            LoggerFactory.getLogger(NioFileContext.class).warn("Could not delete {}", from, e);
        }
    }
}
