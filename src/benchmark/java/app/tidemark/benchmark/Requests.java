package app.tidemark.benchmark;

import app.tidemark.testing.MinIo;
import app.tidemark.testing.Relay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A table in a real MinIO, behind a relay that counts the requests for it. */
final class Requests implements AutoCloseable {
    static final String MARK = "requests-";
    static final int COMMITS = 1_000;

    private final MinIo minio;
    private final Relay relay;
    private final String address;

    Requests(Path folder, Path seed) throws IOException {
        SmallCommits log = SmallCommits.startAt(folder.resolve("table"), seed);
        while (log.next() < COMMITS) {
            log.commit();
        }
        minio = new MinIo(folder.resolve("minio"));
        address = minio.copy(folder.resolve("table"), "lake", "table");
        relay = new Relay(minio.port());
    }

    String address() {
        return address;
    }

    Map<String, String> variables() {
        Map<String, String> variables = new HashMap<>(minio.variables());
        variables.put("AWS_ENDPOINT_URL", relay.endpoint());
        return variables;
    }

    /** Returns the number of requests since the last call. */
    int take() {
        return relay.take().size();
    }

    @Override
    public void close() throws IOException {
        relay.close();
        minio.close();
    }
}
