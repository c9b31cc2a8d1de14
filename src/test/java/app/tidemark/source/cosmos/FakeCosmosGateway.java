package app.tidemark.source.cosmos;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.source.ConfigValues;
import app.tidemark.source.SourceJson;
import app.tidemark.testing.ServerProcess;
import app.tidemark.testing.TcpProxy;
import app.tidemark.testing.Tls;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A fake Cosmos DB account with the one container {@code shop/all orders}, over HTTPS on loopback, written from the REST documentation. */
public final class FakeCosmosGateway implements AutoCloseable {
    public static final String KEY =
            Base64.getEncoder().encodeToString("the master key of these tests".getBytes(UTF_8));
    static final String FEED = "shop/all orders";

    private static final String DATABASE_RID = "AQIDBA==";
    private static final String RID = "AQIDBIECAwQ=";
    private static final String COLLECTION = "/dbs/(shop|" + DATABASE_RID + ")/colls/(all orders|" + RID + ")";

    private final FakeCosmosContainer container = new FakeCosmosContainer();
    private final HttpsServer server = HttpsServer.create(new InetSocketAddress(ServerProcess.HOST, 0), 50);
    private final TcpProxy relay = new TcpProxy(server.getAddress().getPort());
    private final TcpProxy region = new TcpProxy(server.getAddress().getPort());
    private final List<String> answered = new CopyOnWriteArrayList<>();
    private final Queue<Integer> faults = new ConcurrentLinkedQueue<>();
    private volatile boolean keepsAllVersions = true;

    public FakeCosmosGateway() throws IOException, GeneralSecurityException {
        this(Tls.KEYS);
    }

    FakeCosmosGateway(Path keys) throws IOException, GeneralSecurityException {
        server.setHttpsConfigurator(new HttpsConfigurator(Tls.server(keys)));
        server.createContext("/", exchange -> {
            try (exchange) {
                serve(exchange);
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        });
        server.start();
        // The account names this as its region's address. Tidemark was not given it, so nothing listens there.
        region.close();
    }

    public ConfigValues typed() {
        return new ConfigValues(Map.of(
                "server", "https://" + ServerProcess.HOST + ":" + relay.port() + "/", "secret", KEY, "feed", FEED));
    }

    public FakeCosmosContainer container() {
        return container;
    }

    TcpProxy relay() {
        return relay;
    }

    /** The method and status of each request so far. */
    List<String> answered() {
        return List.copyOf(answered);
    }

    /** The next requests for changes get these statuses instead. 200 is a page with no items. */
    void answerNext(Integer... statuses) {
        faults.addAll(List.of(statuses));
    }

    void dropAllVersions() {
        keepsAllVersions = false;
    }

    private void serve(HttpExchange exchange) throws IOException, GeneralSecurityException {
        String path = exchange.getRequestURI().getPath().replaceAll("/+", "/").replaceFirst("/$", "");
        Function<String, String> header =
                name -> Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
        if (!isSigned(exchange.getRequestMethod(), path, header)) {
            send(exchange, 401, Map.of("code", "Unauthorized"));
        } else if (path.isEmpty()) {
            List<Object> regions = List.of(Map.of(
                    "name",
                    "North Europe",
                    "databaseAccountEndpoint",
                    "https://" + ServerProcess.HOST + ":" + region.port() + "/"));
            send(
                    exchange,
                    200,
                    Map.of(
                            "id",
                            "account",
                            "_rid",
                            "account",
                            "writableLocations",
                            regions,
                            "readableLocations",
                            regions,
                            "userConsistencyPolicy",
                            Map.of("defaultConsistencyLevel", "Session"),
                            "queryEngineConfiguration",
                            "{}"));
        } else if (path.equals("/dbs")) {
            send(exchange, 200, Map.of("Databases", List.of(Map.of("id", "shop", "_rid", DATABASE_RID)), "_count", 1));
        } else if (path.equals("/dbs/shop/colls")) {
            send(exchange, 200, Map.of("DocumentCollections", List.of(properties()), "_count", 1));
        } else if (path.matches(COLLECTION)) {
            send(exchange, 200, properties());
        } else if (path.matches(COLLECTION + "/pkranges")) {
            send(exchange, "PartitionKeyRanges", container.ranges(header.apply("If-None-Match")));
        } else if (path.matches(COLLECTION + "/docs")
                && header.apply("A-IM").matches("(?i)(incremental|full-fidelity) feed")) {
            send(exchange, "Documents", changes(header));
        } else {
            send(exchange, 404, Map.of("code", "NotFound"));
        }
    }

    private static Map<String, Object> properties() {
        return Map.of(
                "id",
                "all orders",
                "_rid",
                RID,
                "_self",
                "dbs/" + DATABASE_RID + "/colls/" + RID + "/",
                "partitionKey",
                Map.of("paths", List.of("/shop"), "kind", "Hash", "version", 2));
    }

    private FakeCosmosContainer.Page changes(Function<String, String> header) {
        boolean allVersions = header.apply("A-IM").matches("(?i)full.*");
        String etag = header.apply("If-None-Match");
        Integer fault = allVersions && !keepsAllVersions ? Integer.valueOf(400) : faults.poll();
        if (fault != null) {
            return new FakeCosmosContainer.Page(fault, Long.parseLong("0" + etag.replaceAll("\\D", "")), List.of());
        }
        String since = header.apply("If-Modified-Since");
        return container.changes(
                header.apply("x-ms-documentdb-partitionkeyrangeid").replaceFirst(".*,", ""),
                etag,
                since.isEmpty() ? Instant.MIN : Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(since)),
                Integer.parseInt(header.apply("x-ms-max-item-count")),
                allVersions);
    }

    /** The signature covers the verb, the resource's type, its link by names or else its id in lower case, and the date. */
    private static boolean isSigned(String verb, String path, Function<String, String> header)
            throws GeneralSecurityException {
        List<String> parts =
                path.isEmpty() ? List.of() : List.of(path.substring(1).split("/"));
        List<String> owner = parts.subList(0, parts.size() / 2 * 2);
        String type = parts.isEmpty() ? "" : parts.get((parts.size() - 1) / 2 * 2);
        String link = path.contains(DATABASE_RID)
                ? owner.get(owner.size() - 1).toLowerCase(Locale.ROOT)
                : String.join("/", owner);
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(KEY), "HmacSHA256"));
        String signed = String.join(
                "\n",
                verb.toLowerCase(Locale.ROOT),
                type,
                link,
                header.apply("x-ms-date").toLowerCase(Locale.ROOT),
                "",
                "");
        return URLDecoder.decode(header.apply("Authorization"), UTF_8)
                .equals("type=master&ver=1.0&sig="
                        + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8))));
    }

    private void send(HttpExchange exchange, String list, FakeCosmosContainer.Page page) throws IOException {
        exchange.getResponseHeaders().set("etag", "\"" + page.etag() + "\"");
        if (page.status() == 410) {
            exchange.getResponseHeaders().set("x-ms-substatus", "1002");
        } else if (page.status() == 429) {
            exchange.getResponseHeaders().set("x-ms-retry-after-ms", "20");
        }
        send(
                exchange,
                page.status(),
                page.status() == 200
                        ? Map.of(
                                "_rid",
                                RID,
                                list,
                                page.items(),
                                "_count",
                                page.items().size())
                        : Map.of("code", "Refused"));
    }

    private void send(HttpExchange exchange, int status, Object body) throws IOException {
        answered.add(exchange.getRequestMethod() + " " + status);
        byte[] bytes = SourceJson.write(body).getBytes(UTF_8);
        exchange.getResponseHeaders().set("x-ms-alt-content-path", "dbs/shop");
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, status == 304 ? -1 : bytes.length);
        if (status != 304) {
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public void close() throws IOException {
        relay.close();
        server.stop(0);
    }
}
