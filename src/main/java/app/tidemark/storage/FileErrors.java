package app.tidemark.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.FileSystemException;

/** Adds the file's name to an I/O error that lacks it, such as "No space left on device". */
public final class FileErrors {
    private FileErrors() {}

    public static IOException withFileName(Object file, IOException failure) {
        if (failure instanceof FileSystemException
                || failure instanceof FileNotFoundException
                || failure instanceof InterruptedIOException
                || failure instanceof ClosedChannelException) {
            return failure;
        }
        return (IOException) new FileSystemException(file.toString(), null, failure.getMessage()).initCause(failure);
    }

    public static UncheckedIOException unchecked(Object file, IOException failure) {
        return new UncheckedIOException(withFileName(file, failure));
    }
}
