package app.tidemark.storage.remote;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.TidemarkException;
import app.tidemark.parse.PathParser;
import app.tidemark.storage.StoragePath;
import app.tidemark.testing.ServerProcess;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Error responses that a real MinIO cannot be made to give. */
class StoreErrorsTest extends RemoteFixture {
    private static final Secret KEYS = new Secret("id", "key", "token");

    @ParameterizedTest
    @CsvSource({
        "400, ExpiredToken, problem.store.expired",
        "403, RequestTimeTooSkewed, problem.store.clock",
        "400, AuthorizationHeaderMalformed, problem.store.region",
        "503, SlowDown, problem.store.busy"
    })
    void eachOfAmazonsRefusalsHasItsOwnMessage(int status, String code, String problem) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(ServerProcess.HOST, 0), 0);
        server.createContext("/", exchange -> {
            byte[] answer = ("<Error><Code>" + code + "</Code><Message>No.</Message></Error>").getBytes(UTF_8);
            boolean head = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(status, head ? -1 : answer.length);
            exchange.getResponseBody().write(answer, 0, head ? 0 : answer.length);
            exchange.close();
        });
        server.start();
        try {
            connectTo(server.getAddress().getPort());

            assertProblem(problem, () -> open("s3://lake/t"));
        } finally {
            server.stop(0);
        }
    }

    @Test
    void anEndpointWhereNothingListensIsUnreachable() {
        connectTo(ServerProcess.freePort());

        assertThat(assertProblem("problem.store.unreachable", () -> open("s3://lake/t"))
                        .summary())
                .contains(ServerProcess.HOST);
    }

    @Test
    void waitingForAnUnresponsiveServerCanBeCancelled() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getByName(ServerProcess.HOST))) {
            connectTo(silent.getLocalPort());
            Cancellation cancellation = new Cancellation();
            CompletableFuture<StoragePath> opening =
                    CompletableFuture.supplyAsync(() -> PathParser.toOpen("s3://lake/t", connections, cancellation));

            try (Socket asked = silent.accept()) {
                assertThat(asked.getInputStream().read()).isPositive();
                cancellation.cancel();

                assertThatThrownBy(opening::join).hasCauseInstanceOf(CancellationException.class);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 501})
    void aServerThatIgnoresOrRefusesAConditionalCreateKeepsTheWarningAndStillGetsTheCommit(int answer)
            throws IOException {
        List<String> stored = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(ServerProcess.HOST, 0), 0);
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            String method = exchange.getRequestMethod();
            int status = !method.equals("PUT")
                    ? method.equals("HEAD") ? 404 : 200
                    : exchange.getRequestHeaders().containsKey("If-None-Match") ? answer : 200;
            byte[] body = (method.equals("GET")
                            ? "<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>"
                            : "")
                    .getBytes(UTF_8);
            if (method.equals("PUT") && status == 200) {
                stored.add(exchange.getRequestURI().getPath());
            }
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        try {
            allowWrites(connect(
                    "s3://lake",
                    "http://" + ServerProcess.HOST + ":" + server.getAddress().getPort(),
                    Connection.SignIn.KEYS,
                    KEYS));
            RemotePath table =
                    RemotePath.of(connections.parseStored("s3://lake/t")).orElseThrow();
            assertThat(table.testedWriteWarning()).startsWith("This server lacks conditional creates");
            org.apache.hadoop.fs.Path commit =
                    new org.apache.hadoop.fs.Path("s3a://lake/t/_delta_log/" + "0".repeat(20) + ".json");
            try (OutputStream out = commit.getFileSystem(table.configuration()).create(commit, false)) {
                out.write('{');
            }
            assertThat(stored).containsOnlyOnce("/lake" + commit.toUri().getPath());
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aOneLakeAddressIsAskedForUnderItsWorkspace() throws IOException {
        List<String> asked = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(ServerProcess.HOST, 0), 0);
        server.createContext("/", exchange -> {
            asked.add(exchange.getRequestURI().toString());
            exchange.sendResponseHeaders(403, -1);
            exchange.close();
        });
        server.start();
        try {
            connect(
                    "abfss://my_space@onelake.dfs.fabric.microsoft.com",
                    "http://" + ServerProcess.HOST + ":" + server.getAddress().getPort(),
                    Connection.SignIn.SAS,
                    new Secret("", "sv=1&sig=x", ""));
            assertThat(catchThrowableOfType(
                                    TidemarkException.class,
                                    () -> open(
                                            "https://onelake.dfs.fabric.microsoft.com/my_space/a.Lakehouse/Tables/t"))
                            .isFromObjectStore())
                    .isTrue();
            assertThat(asked).first().asString().contains("/my_space", "a.Lakehouse");
        } finally {
            server.stop(0);
        }
    }

    private void connectTo(int port) {
        connect("s3://lake", "http://" + ServerProcess.HOST + ":" + port, Connection.SignIn.KEYS, KEYS);
    }
}
