package app.tidemark.storage.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.storage.remote.BucketConfig;
import app.tidemark.storage.remote.Connection;
import app.tidemark.storage.remote.Credentials;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets up Hadoop's Azure connector for one connection. */
final class AzureSettings {
    private static final Pattern EXPIRY = Pattern.compile("(?:^|&)se=([^&]+)");

    private AzureSettings() {}

    static BucketConfig bucketConfig(
            Credentials credentials, List<String> writableBelow, Map<String, String> overrides) {
        Connection connection = credentials.connection();
        String authority = connection.address().authority();
        String host = authority.substring(authority.indexOf('@') + 1);
        Map<String, String> settings = desktopDefaults();
        if (connection.signIn() == Connection.SignIn.SAS || AzureProvider.isOneLake(authority)) {
            // The connector would find this out by asking for the root's access list, which a SAS or a workspace role
            // seldom allows.
            settings.put("fs.azure.account.hns.enabled", "true");
        }
        settings.putAll(overrides);
        signIn(credentials, settings);
        if (connection.endpoint().isEmpty()) {
            return new BucketConfig(
                    connection.name(), connection.root(), writableBelow, host, "abfss://" + authority, settings);
        }
        URI emulator = URI.create(connection.endpoint());
        boolean secure = emulator.getScheme().equals("https");
        settings.put(
                "fs.azure.abfs.endpoint",
                emulator.getHost() + ":" + (emulator.getPort() > 0 ? emulator.getPort() : secure ? 443 : 80));
        settings.put("fs.azure.always.use.https", String.valueOf(secure));
        // An emulator has only the Blob interface.
        settings.put("fs.azure.account.hns.enabled", "false");
        settings.put("fs.azure.fns.account.service.type", "BLOB");
        return new BucketConfig(
                connection.name(),
                connection.root(),
                writableBelow,
                connection.endpoint(),
                (secure ? "abfss://" : "abfs://") + authority,
                settings);
    }

    private static void signIn(Credentials credentials, Map<String, String> settings) {
        Connection connection = credentials.connection();
        String key = credentials.secret().key();
        switch (connection.signIn()) {
            case SAS -> {
                settings.put("fs.azure.account.auth.type", "SAS");
                settings.put("fs.azure.sas.fixed.token", signature(key));
            }
            case PRINCIPAL -> {
                settings.put("fs.azure.account.auth.type", "OAuth");
                settings.put(
                        "fs.azure.account.oauth.provider.type",
                        "org.apache.hadoop.fs.azurebfs.oauth2.ClientCredsTokenProvider");
                settings.put("fs.azure.account.oauth2.client.id", connection.user());
                settings.put("fs.azure.account.oauth2.client.secret", key);
                settings.put(
                        "fs.azure.account.oauth2.client.endpoint",
                        connection.tenant().contains("://")
                                ? connection.tenant()
                                : "https://login.microsoftonline.com/" + URLEncoder.encode(connection.tenant(), UTF_8)
                                        + "/oauth2/token");
            }
            default -> {
                settings.put("fs.azure.account.auth.type", "SharedKey");
                settings.put("fs.azure.account.key", key);
            }
        }
    }

    /** The portal gives a SAS bare, after a question mark, or as a whole URL. */
    private static String signature(String pasted) {
        return pasted.substring(pasted.indexOf('?') + 1);
    }

    /** Azure refuses an expired SAS in the words that it has for a wrong one. */
    static boolean hasExpired(Credentials credentials) {
        Matcher expiry = EXPIRY.matcher(signature(credentials.secret().key()));
        if (credentials.connection().signIn() != Connection.SignIn.SAS || !expiry.find()) {
            return false;
        }
        // Such times are in UTC and in ISO 8601, to the day, the minute or the second, so they sort as text.
        return expiry.group(1)
                        .replaceAll("(?i)%3A", ":")
                        .replace("Z", "")
                        .compareTo(Instant.now().toString())
                < 0;
    }

    private static Map<String, String> desktopDefaults() {
        Map<String, String> settings = new HashMap<>();
        settings.put("fs.azure.http.connection.timeout", "4000");
        settings.put("fs.azure.http.read.timeout", "15000");
        settings.put("fs.azure.io.retry.max.retries", "1");
        settings.put("fs.azure.io.retry.min.backoff.interval", "200");
        settings.put("fs.azure.io.retry.backoff.interval", "200");
        settings.put("fs.azure.oauth.token.fetch.retry.max.retries", "1");
        settings.put("fs.azure.metrics.collection.enabled", "false");
        settings.put("fs.azure.data.blocks.buffer", "array");
        settings.put("fs.azure.block.upload.active.blocks", "2");
        settings.put("fs.azure.ssl.channel.mode", "Default_JSSE");
        settings.put("fs.azure.networking.library", "JDK_HTTP_URL_CONNECTION");
        return settings;
    }
}
