package app.tidemark.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** A real Azurite, which has the Blob interface and not the Data Lake one. Tables get into it by plain requests. */
public final class Azurite implements AutoCloseable {
    private static final String ACCOUNT = "lake";
    private static final String PASSWORD = "for-tests";
    private static final String VERSION = "2019-12-12";

    private final byte[] key = UUID.randomUUID().toString().getBytes(UTF_8);
    private final Path folder;
    private final int port = ServerProcess.freePort();
    private HttpClient.Builder client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    private ServerProcess server;
    private String scheme = "http";

    public Azurite(Path folder) {
        this.folder = folder;
        start();
    }

    private void start(String... options) {
        ProcessBuilder command = new ProcessBuilder(
                "azurite-blob",
                "--blobHost",
                ServerProcess.HOST,
                "--blobPort",
                String.valueOf(port),
                "--inMemoryPersistence",
                "--skipApiVersionCheck",
                "--disableTelemetry");
        command.command().addAll(List.of(options));
        command.environment().put("AZURITE_ACCOUNTS", ACCOUNT + ":" + accountKey());
        server = new ServerProcess(command, port, folder.resolve("azurite-output"));
    }

    /** Starts afresh with HTTPS, which it needs to take tokens. Returns the options with which Java trusts it. */
    public String[] secure() throws Exception {
        Path store = folder.resolve("azurite.pfx");
        assertThat(new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "keytool")
                                        .toString(),
                                "-genkeypair",
                                "-keyalg",
                                "RSA",
                                "-dname",
                                "CN=Azurite",
                                "-ext",
                                "san=ip:" + ServerProcess.HOST,
                                "-keystore",
                                store.toString(),
                                "-storepass",
                                PASSWORD)
                        .start()
                        .waitFor())
                .isZero();
        server.close();
        start("--oauth", "basic", "--cert", store.toString(), "--pwd", PASSWORD);
        scheme = "https";
        client = client.sslContext(org.apache.http.ssl.SSLContexts.custom()
                .loadTrustMaterial(store.toFile(), PASSWORD.toCharArray())
                .build());
        return new String[] {"-Djavax.net.ssl.trustStore=" + store, "-Djavax.net.ssl.trustStorePassword=" + PASSWORD};
    }

    /** It checks a token's issuer, audience and times, but not its signature. */
    public static String bearerToken() {
        long now = Instant.now().getEpochSecond();
        return Stream.of("{\"alg\":\"none\"}", """
                {"iss":"https://sts.windows.net/tenant/","aud":"https://storage.azure.com","iat":%d,"nbf":%1$d,"exp":%d}""".formatted(now - 60, now + 3_600), "unsigned")
                .map(part -> Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
                .collect(joining("."));
    }

    public String endpoint() {
        return scheme + "://" + ServerProcess.HOST + ":" + port;
    }

    /** The first line of each request so far that was no read. */
    public List<String> writes() throws IOException {
        return Files.readAllLines(folder.resolve("azurite-output")).stream()
                .filter(line -> line.matches(".*\"(PUT|DELETE|POST) .*"))
                .toList();
    }

    public String accountKey() {
        return Base64.getEncoder().encodeToString(key);
    }

    /** An account SAS. */
    public String sas(String permissions, Duration life) {
        String expiry = Instant.now().plus(life).truncatedTo(ChronoUnit.SECONDS).toString();
        String signed = String.join("\n", ACCOUNT, permissions, "b", "sco", "", expiry, "", "", VERSION, "");
        String signature =
                Base64.getEncoder().encodeToString(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(signed));
        return "sv=" + VERSION + "&ss=b&srt=sco&sp=" + permissions + "&se=" + URLEncoder.encode(expiry, UTF_8) + "&sig="
                + URLEncoder.encode(signature, UTF_8);
    }

    public static String addressOf(String container) {
        return "abfss://" + container + "@" + ACCOUNT + ".dfs.core.windows.net";
    }

    /** Into a new container. Returns the table's address. */
    public String copy(Path table, String container, String folder) throws Exception {
        put(container + "?restype=container&", new byte[0]);
        for (Path file : TestTable.inWritingOrder(table)) {
            String name = folder + "/" + table.relativize(file).toString().replace(File.separatorChar, '/');
            put(
                    container + "/"
                            + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/") + "?",
                    Files.readAllBytes(file));
        }
        return addressOf(container) + "/" + folder;
    }

    private void put(String resource, byte[] content) throws Exception {
        HttpResponse<String> answer = client.build()
                .send(
                        HttpRequest.newBuilder(URI.create(
                                        endpoint() + "/" + ACCOUNT + "/" + resource + sas("rwlc", Duration.ofHours(1))))
                                .header("x-ms-blob-type", "BlockBlob")
                                .header("x-ms-version", VERSION)
                                .PUT(HttpRequest.BodyPublishers.ofByteArray(content))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(201);
    }

    @Override
    public void close() {
        server.close();
    }
}
