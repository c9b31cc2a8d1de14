package app.tidemark.storage.hadoop;

import app.tidemark.storage.FileErrors;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** Replaces each part of Hadoop's local file system that starts a process or keeps an open file from being renamed. */
final class RawNioFileSystem extends RawLocalFileSystem {
    private static final long BLOCK_SIZE = 32L << 20;

    java.nio.file.Path local(Path path) {
        return pathToFile(path).toPath();
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        if (getFileStatus(path).isDirectory()) {
            throw new FileNotFoundException(path + " is a folder");
        }
        return new FSDataInputStream(
                new BufferedFSInputStream(new FileChannelInputStream(FileChannel.open(local(path))), bufferSize));
    }

    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, @Nullable FsPermission permission)
            throws IOException {
        OpenOption mode = append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING;
        return new ProxyOutputStream(Files.newOutputStream(local(path), StandardOpenOption.CREATE, mode)) {
            @Override
            protected void handleIOException(IOException failure) throws IOException {
                throw FileErrors.withFileName(local(path), failure);
            }
        };
    }

    @Override
    protected boolean mkOneDirWithMode(Path path, File folder, @Nullable FsPermission permission) {
        return folder.mkdir();
    }

    @Override
    public void setPermission(Path path, FsPermission permission) {
        // New files get the user's own defaults, as they do from any other desktop program.
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        BasicFileAttributes file;
        try {
            file = Files.readAttributes(local(path), BasicFileAttributes.class);
        } catch (AccessDeniedException e) {
            throw e;
        } catch (FileSystemException e) {
            throw (FileNotFoundException) new FileNotFoundException("File " + path + " does not exist").initCause(e);
        }
        Path qualified = path.makeQualified(getUri(), getWorkingDirectory());
        long modified = file.lastModifiedTime().toMillis();
        return new FileStatus(file.size(), file.isDirectory(), 1, BLOCK_SIZE, modified, qualified);
    }

    @Override
    public FileStatus getFileLinkStatus(Path path) throws IOException {
        return getFileStatus(path);
    }

    @Override
    public boolean supportsSymlinks() {
        // The operating system follows links, so Hadoop need not know of them.
        return false;
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        FileStatus status = getFileStatus(path);
        if (!status.isDirectory()) {
            return new FileStatus[] {status};
        }
        // Hadoop's own listing first asks whether the folder is readable, which on Windows needs its native library.
        List<FileStatus> found = new ArrayList<>();
        try (DirectoryStream<java.nio.file.Path> entries = Files.newDirectoryStream(local(path))) {
            for (java.nio.file.Path entry : entries) {
                try {
                    found.add(getFileStatus(new Path(path, new Path(null, null, String.valueOf(entry.getFileName())))));
                } catch (FileNotFoundException e) {
                    // A temporary file that its writer has renamed since.
                }
            }
        }
        return found.toArray(FileStatus[]::new);
    }
}
