package app.tidemark.storage.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.storage.remote.BucketConfig;
import app.tidemark.storage.remote.Connection;
import app.tidemark.storage.remote.Connection.SignIn;
import app.tidemark.storage.remote.Credentials;
import app.tidemark.storage.remote.Environment;
import app.tidemark.storage.remote.Secret;
import app.tidemark.storage.remote.StoreConnector;
import app.tidemark.storage.remote.StoreProvider;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Azure Data Lake Storage, Azure Blob Storage and OneLake. */
public record AzureProvider() implements StoreProvider {
    /** Microsoft Fabric's hosts: the global one, a region's, and a workspace's private one. */
    private static final String ONELAKE = "[a-z0-9.-]+\\.(?:dfs|blob|onelake)\\.fabric\\.microsoft\\.com";

    private static final Pattern MENTION = Pattern.compile(
            "(?i)\\b(?:abfss?|wasbs?):[/\\\\]|\\.(?:dfs|blob)\\.(?:core|fabric)\\.|onelake\\.fabric\\.");
    private static final Descriptor DESCRIPTOR = new Descriptor(
            "abfss",
            "abfss",
            List.of("abfs", "abfss"),
            MENTION,
            false,
            List.of(SignIn.ACCOUNT_KEY, SignIn.SAS, SignIn.PRINCIPAL, SignIn.ENVIRONMENT),
            "AZURE_*");
    private static final Pattern EXPIRY = Pattern.compile("(?:^|&)se=([^&]+)");
    private static final Pattern HTTPS_URL =
            Pattern.compile("(?is)https://(\\w+\\.(?:dfs|blob)\\.core\\.[a-z.]+|" + ONELAKE + ")/([^/?]+)(.*)");
    private static final Pattern CONTAINER =
            Pattern.compile("[a-z0-9$][a-z0-9-]*@[a-z0-9]+(\\.[a-z0-9-]+)+|[\\w.-]+@" + ONELAKE);

    private static final Map<String, String> DESKTOP_DEFAULTS = Map.ofEntries(
            Map.entry("fs.azure.http.connection.timeout", "4000"),
            Map.entry("fs.azure.http.read.timeout", "15000"),
            Map.entry("fs.azure.io.retry.max.retries", "1"),
            Map.entry("fs.azure.io.retry.min.backoff.interval", "200"),
            Map.entry("fs.azure.io.retry.backoff.interval", "200"),
            Map.entry("fs.azure.oauth.token.fetch.retry.max.retries", "1"),
            Map.entry("fs.azure.metrics.collection.enabled", "false"),
            Map.entry("fs.azure.data.blocks.buffer", "array"),
            Map.entry("fs.azure.block.upload.active.blocks", "2"),
            Map.entry("fs.azure.ssl.channel.mode", "Default_JSSE"),
            Map.entry("fs.azure.networking.library", "JDK_HTTP_URL_CONNECTION"));

    @Override
    public Descriptor descriptor() {
        return DESCRIPTOR;
    }

    @Override
    public Labels labels() {
        return new Labels(
                Text.of("connection.azure"), Text.of("connection.address.azure"), Text.of("connection.endpoint.azure"));
    }

    @Override
    public Optional<String> toUrl(String text) {
        Matcher https = HTTPS_URL.matcher(text);
        return https.matches()
                ? Optional.of("abfss://" + https.group(2) + "@" + https.group(1) + https.group(3))
                : Optional.of(text).filter(url -> url.matches("(?is)(abfss?|wasbs?):.*"));
    }

    @Override
    public String parseAuthority(String authority) {
        if (!CONTAINER.matcher(authority).matches()) {
            throw (isOneLake(authority) ? ErrorCode.ADDRESS_WORKSPACE : ErrorCode.ADDRESS_CONTAINER).exception();
        }
        return authority.replaceFirst("\\.blob\\.(core|fabric)\\.", ".dfs.$1.");
    }

    @Override
    public String bucketOf(String authority) {
        return authority.substring(0, authority.indexOf('@'));
    }

    @Override
    public boolean isConfiguredIn(Environment environment) {
        return environment.hasAny("AZURE_STORAGE_KEY", "AZURE_STORAGE_SAS_TOKEN", "AZURE_CLIENT_SECRET");
    }

    @Override
    public Credentials credentialsFrom(Environment environment, Connection given) {
        String key = environment.get("AZURE_STORAGE_KEY", "AZURE_STORAGE_SAS_TOKEN", "AZURE_CLIENT_SECRET");
        SignIn signIn = key.equals(environment.get("AZURE_STORAGE_KEY"))
                ? SignIn.ACCOUNT_KEY
                : key.equals(environment.get("AZURE_STORAGE_SAS_TOKEN")) ? SignIn.SAS : SignIn.PRINCIPAL;
        for (String needed : signIn == SignIn.PRINCIPAL
                ? List.of("AZURE_CLIENT_ID", "AZURE_TENANT_ID")
                : key.isEmpty() ? List.of("AZURE_STORAGE_KEY") : List.<String>of()) {
            if (environment.get(needed).isEmpty()) {
                throw ErrorCode.STORE_NO_VARIABLE.exception(given.name(), needed);
            }
        }
        Connection connection = given.withServer(given.endpoint(), "", false)
                .withSignIn(signIn, environment.get("AZURE_CLIENT_ID"), environment.get("AZURE_TENANT_ID"));
        return new Credentials(connection, new Secret("", key, ""));
    }

    @Override
    public BucketConfig bucketConfig(
            Credentials credentials, List<String> writableBelow, Map<String, String> overrides) {
        Connection connection = credentials.connection();
        String authority = connection.address().authority();
        String host = authority.substring(authority.indexOf('@') + 1);
        Map<String, String> settings = new HashMap<>(DESKTOP_DEFAULTS);
        if (connection.signIn() == SignIn.SAS || isOneLake(authority)) {
            // The connector would detect this by requesting the root's ACL, which a SAS or a workspace role seldom
            // allows.
            settings.put("fs.azure.account.hns.enabled", "true");
        }
        settings.putAll(overrides);
        addSignInSettings(credentials, settings);
        if (connection.endpoint().isEmpty()) {
            return new BucketConfig(
                    connection.name(), connection.root(), writableBelow, host, "abfss://" + authority, settings);
        }
        URI emulator = URI.create(connection.endpoint());
        boolean secure = emulator.getScheme().equals("https");
        int port = emulator.getPort() > 0 ? emulator.getPort() : secure ? 443 : 80;
        settings.put("fs.azure.abfs.endpoint", emulator.getHost() + ":" + port);
        settings.put("fs.azure.always.use.https", String.valueOf(secure));
        // An emulator has only the Blob interface.
        settings.put("fs.azure.account.hns.enabled", "false");
        settings.put("fs.azure.fns.account.service.type", "BLOB");
        String uri = (secure ? "abfss://" : "abfs://") + authority;
        return new BucketConfig(
                connection.name(), connection.root(), writableBelow, connection.endpoint(), uri, settings);
    }

    private static boolean isOneLake(String authority) {
        return authority.matches(".+@" + ONELAKE);
    }

    private static void addSignInSettings(Credentials credentials, Map<String, String> settings) {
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
                String tenant = connection.tenant();
                String url = "https://login.microsoftonline.com/" + URLEncoder.encode(tenant, UTF_8) + "/oauth2/token";
                settings.put("fs.azure.account.oauth2.client.endpoint", tenant.contains("://") ? tenant : url);
            }
            default -> {
                settings.put("fs.azure.account.auth.type", "SharedKey");
                settings.put("fs.azure.account.key", key);
            }
        }
    }

    /** The portal gives a SAS by itself, after a question mark, or as a whole URL. */
    private static String signature(String pasted) {
        return pasted.substring(pasted.indexOf('?') + 1);
    }

    /** Azure gives the same error for an expired SAS as for a wrong one, so this reads the expiry time itself. */
    @Override
    public boolean hasExpired(Credentials credentials) {
        Matcher expiry = EXPIRY.matcher(signature(credentials.secret().key()));
        if (credentials.connection().signIn() != SignIn.SAS || !expiry.find()) {
            return false;
        }
        // Such times are in UTC and in ISO 8601, to the day, the minute or the second, so they sort as text.
        String expiresAt = expiry.group(1).replaceAll("(?i)%3A", ":").replace("Z", "");
        return expiresAt.compareTo(Instant.now().toString()) < 0;
    }

    @Override
    public StoreConnector connector() {
        return new AzureConnector();
    }

    @Override
    public String writeWarning() {
        return Text.of("connection.writes.azure");
    }

    @Override
    public String toString() {
        return "Azure";
    }
}
