package app.tidemark.benchmark;

import app.tidemark.testing.MinIo;
import app.tidemark.testing.TcpProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A table in a real MinIO, behind a relay that counts the requests for it. */
final class RequestCounter implements AutoCloseable {
    static final String PREFIX = "requests-";
    static final int COMMITS = 1_000;

    private final MinIo minio;
    private final TcpProxy relay;
    private final String address;

    RequestCounter(Path folder, Path tables) throws IOException {
        BenchmarkTables.createWithCheckpoints(folder.resolve("table"), tables, COMMITS);
        minio = new MinIo(folder.resolve("minio"));
        address = minio.copy(folder.resolve("table"), "lake", "table");
        relay = new TcpProxy(minio.port());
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
    int takeCount() {
        return relay.takeRequests().size();
    }

    @Override
    public void close() throws IOException {
        relay.close();
        minio.close();
    }
}
