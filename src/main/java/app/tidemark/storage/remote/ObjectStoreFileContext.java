package app.tidemark.storage.remote;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;

/** {@link ObjectStoreFileSystem} for Hadoop's {@code FileContext}, through which Delta writes checksum files. */
public final class ObjectStoreFileContext extends DelegateToFileSystem {
    /** Hadoop calls this by reflection. */
    public ObjectStoreFileContext(URI bucket, Configuration configuration) throws IOException, URISyntaxException {
        super(bucket, new ObjectStoreFileSystem(), configuration, bucket.getScheme(), false);
    }
}
