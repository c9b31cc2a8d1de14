package app.tidemark.storage.hadoop;

import org.apache.hadoop.fs.LocalFileSystem;

/**
 * Hadoop's {@code file:} scheme. It neither checks nor writes hidden {@code .NAME.crc} files, which go stale when
 * another tool rewrites {@code NAME}, and it removes one whenever it replaces that file.
 */
public final class NioFileSystem extends LocalFileSystem {
    public NioFileSystem() {
        super(new RawNioFileSystem());
        super.setVerifyChecksum(false);
        super.setWriteChecksum(false);
    }

    @Override
    public void setVerifyChecksum(boolean verify) {
        // Stays off, whatever Hadoop's settings say.
    }

    @Override
    public void setWriteChecksum(boolean write) {
        // Stays off, whatever Hadoop's settings say.
    }
}
