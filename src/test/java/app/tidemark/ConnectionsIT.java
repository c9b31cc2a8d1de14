package app.tidemark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.settings.AppFolders;
import app.tidemark.settings.JsonFileStore;
import app.tidemark.storage.remote.Connection;
import app.tidemark.storage.remote.ConnectionRegistry;
import app.tidemark.storage.remote.Keychain;
import app.tidemark.storage.remote.Secret;
import app.tidemark.testing.Azurite;
import app.tidemark.testing.HandWrittenLog;
import app.tidemark.testing.MinIo;
import app.tidemark.testing.PackagedApp;
import app.tidemark.testing.ServerProcess;
import app.tidemark.testing.TcpProxy;
import app.tidemark.testing.TestTable;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The ways of signing in that depend on a process's own environment, files and keychain. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConnectionsIT {
    private Path root;
    private Path table;
    private MinIo minio;
    private String address;

    @BeforeAll
    void startMinIo(@TempDir Path folder) throws IOException {
        root = folder;
        table = root.resolve("t");
        HandWrittenLog.start(table);
        minio = new MinIo(root.resolve("minio"));
        address = minio.copy(table, "lake", "t");
    }

    @AfterAll
    void stopMinIo() {
        minio.close();
    }

    private PackagedApp jar(String home, String... options) {
        return new PackagedApp(
                root.resolve(home),
                Stream.concat(Stream.of("-XX:TieredStopAtLevel=1", "-Duser.home=" + root), Stream.of(options))
                        .toList());
    }

    private static void assertRead(PackagedApp.Result ran) {
        assertThat(ran).isEqualTo(new PackagedApp.Result(0, "on\n", ""));
    }

    @Test
    void theUsualVariablesAndProfilesAreEnoughAndNoneAsksForInstanceMetadata() throws Exception {
        Path config = Files.writeString(root.resolve("config"), """
                [profile work]
                endpoint_url = %s
                aws_access_key_id = %s
                aws_secret_access_key = %s
                [profile instance]
                endpoint_url = %1$s
                role_arn = arn:aws:iam::1:role/any
                credential_source = Ec2InstanceMetadata
                """.formatted(
                minio.endpoint(), minio.rootKeys().keyId(), minio.rootKeys().key()));
        PackagedApp jar = jar("variables");
        assertRead(jar.runWith(minio.variables(), "feed", address));
        assertRead(jar.runWith(Map.of("AWS_CONFIG_FILE", config.toString(), "AWS_PROFILE", "work"), "feed", address));
        try (TcpProxy metadata = new TcpProxy(minio.port())) {
            for (String profile : List.of("instance", "absent")) {
                assertThat(jar.runWith(
                                        Map.of(
                                                "AWS_CONFIG_FILE",
                                                config.toString(),
                                                "AWS_PROFILE",
                                                profile,
                                                "AWS_ENDPOINT_URL",
                                                minio.endpoint(),
                                                "AWS_EC2_METADATA_SERVICE_ENDPOINT",
                                                metadata.endpoint()),
                                        "feed",
                                        address)
                                .err())
                        .contains("profile \"" + profile + "\" is missing, or gives no credentials");
            }
            assertThat(jar.runWith(Map.of("AWS_EC2_METADATA_SERVICE_ENDPOINT", metadata.endpoint()), "feed", address)
                            .err())
                    .contains("No connection covers");
            assertThat(metadata.takeRequests()).isEmpty();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aSecretOutlastsTheProcessInTheKeychainAndIsInNoFile() throws Exception {
        PackagedApp jar = jar("keychain");
        ProcessBuilder saving = jar.main(Saver.class, minio.endpoint());
        saving.environment().putAll(minio.variables());
        assertThat(withKeychain(saving)).endsWith("kept: true");
        assertThat(withKeychain(jar.command("feed", address))).endsWith("on");
        assertThat(withKeychain(new ProcessBuilder(
                        "secret-tool",
                        "lookup",
                        "xdg:schema",
                        "Credential Secure Storage (libsecret)",
                        "Type",
                        "Credential",
                        "Key",
                        "Tidemark 1 key",
                        "Account",
                        "Tidemark")))
                .as("the entry, under the attributes that 1.0 gave it")
                .isEqualTo(minio.rootKeys().key());
        assertThat(jar.run("feed", address).err()).contains("not in this system's keychain");
        for (Path file : TestTable.inWritingOrder(jar.home())) {
            assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                    .doesNotContain(minio.rootKeys().key(), minio.rootKeys().keyId());
        }
    }

    /** Runs a command beside a GNOME keyring of its own, which lasts from one such run to the next. */
    private String withKeychain(ProcessBuilder command) throws Exception {
        Path home = Files.createDirectories(root.resolve("keychain"));
        Path output = home.resolve("output");
        List<String> words = new ArrayList<>(List.of(
                "dbus-run-session",
                "sh",
                "-c",
                // The bus may start a second daemon, which prints to the session's own output.
                "printf unlock | gnome-keyring-daemon --unlock --components=secrets && exec \"$@\" >\"$0\"",
                output.toString()));
        words.addAll(command.command());
        command.command(words);
        command.environment().keySet().removeIf(name -> name.startsWith("XDG_"));
        command.environment().putAll(Map.of("PATH", System.getenv("PATH"), "HOME", home.toString()));
        // Fills unused heap memory, so that a native call that reads past a struct fails every time.
        command.environment().put("MALLOC_PERTURB_", "126");
        assertThat(command.redirectError(ProcessBuilder.Redirect.DISCARD)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor(2, TimeUnit.MINUTES))
                .isTrue();
        String printed = Files.readString(output).strip();
        // It may hold the secret, and it is in a folder that is searched for that.
        Files.delete(output);
        return printed;
    }

    /** Saves a connection as the window would. */
    static final class Saver {
        public static void main(String[] arguments) {
            AppFolders folders = AppFolders.under(Path.of(System.getenv("TIDEMARK_HOME")));
            System.out.println("kept: "
                    + new ConnectionRegistry(
                                    JsonFileStore.connections(folders),
                                    Keychain.ofSystem(),
                                    Map.of(),
                                    folders.logCache())
                            .save(
                                    new Connection(
                                            "1",
                                            "lake",
                                            "s3://lake",
                                            arguments[0],
                                            "",
                                            true,
                                            Connection.SignIn.KEYS,
                                            "",
                                            "",
                                            false),
                                    new Secret(
                                            System.getenv("AWS_ACCESS_KEY_ID"),
                                            System.getenv("AWS_SECRET_ACCESS_KEY"),
                                            "")));
        }
    }

    @Test
    void aServicePrincipalSignsInToAzurite() throws Exception {
        HttpServer tokens = HttpServer.create(new InetSocketAddress(ServerProcess.HOST, 0), 0);
        tokens.createContext("/", exchange -> {
            boolean known = new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("client_secret=right");
            byte[] answer = (known
                            ? "{\"access_token\":\"" + Azurite.bearerToken() + "\",\"expires_in\":\"3600\"}"
                            : "{\"error\":\"invalid_client\",\"error_description\":\"AADSTS7000215: Invalid client secret provided.\"}")
                    .getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(known ? 200 : 401, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        tokens.start();
        try (Azurite azurite = new Azurite(root)) {
            PackagedApp jar = jar("principal", azurite.secure());
            String place = azurite.copy(table, "lake", "t");
            JsonFileStore.connections(AppFolders.under(jar.home()))
                    .update(none -> new Connection.All(List.of(new Connection(
                            "1",
                            "azure",
                            Azurite.addressOf("lake"),
                            azurite.endpoint(),
                            "",
                            false,
                            Connection.SignIn.ENVIRONMENT,
                            "",
                            "",
                            false))));
            String tenant =
                    "http://" + ServerProcess.HOST + ":" + tokens.getAddress().getPort() + "/oauth2/token";

            assertRead(jar.runWith(
                    Map.of("AZURE_TENANT_ID", tenant, "AZURE_CLIENT_ID", "app", "AZURE_CLIENT_SECRET", "right"),
                    "feed",
                    place));
            assertThat(jar.runWith(
                                    Map.of(
                                            "AZURE_TENANT_ID",
                                            tenant,
                                            "AZURE_CLIENT_ID",
                                            "app",
                                            "AZURE_CLIENT_SECRET",
                                            "wrong"),
                                    "feed",
                                    place)
                            .err())
                    .contains("does not accept the credentials");
        } finally {
            tokens.stop(0);
        }
    }
}
