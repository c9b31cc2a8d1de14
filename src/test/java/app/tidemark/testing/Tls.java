package app.tidemark.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A certificate for loopback, which this process trusts beside the usual ones. */
public final class Tls {
    public static final String PASSWORD = "for-tests";
    public static final Path KEYS = newKeys();
    public static final Path TRUST = trust(KEYS);

    private Tls() {}

    /** One that nothing trusts. */
    public static Path newKeys() {
        Path file = TestSpark.SCRATCH.newFolder("tls").resolve("keys.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        command.addAll(List.of(("-genkeypair -alias test -keyalg EC -dname CN=test -ext san=ip:" + ServerProcess.HOST
                        + " -storepass " + PASSWORD)
                .split(" ")));
        assertThat(org.junit.jupiter.api.Assertions.assertDoesNotThrow(
                        () -> new ProcessBuilder(command).start().waitFor()))
                .isZero();
        return file;
    }

    private static Path trust(Path keys) {
        Path file = keys.resolveSibling("trust.p12");
        try (OutputStream out = Files.newOutputStream(file)) {
            KeyStore usual = KeyStore.getInstance(
                    Path.of(System.getProperty("java.home"), "lib/security/cacerts")
                            .toFile(),
                    (char[]) null);
            usual.setCertificateEntry(
                    "test",
                    KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()).getCertificate("test"));
            usual.store(out, PASSWORD.toCharArray());
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        System.setProperty("javax.net.ssl.trustStore", file.toString());
        System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
        return file;
    }

    /** The same trust, for another process. */
    public static List<String> javaOptions() {
        return List.of("-Djavax.net.ssl.trustStore=" + TRUST, "-Djavax.net.ssl.trustStorePassword=" + PASSWORD);
    }

    public static SSLContext server(Path keys) throws IOException, GeneralSecurityException {
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        return context;
    }
}
