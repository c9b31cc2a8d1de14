package app.tidemark.storage.azure;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.storage.remote.BucketConfig;
import app.tidemark.storage.remote.Connection;
import app.tidemark.storage.remote.Credentials;
import app.tidemark.storage.remote.Environment;
import app.tidemark.storage.remote.Secret;
import app.tidemark.storage.remote.StoreConnector;
import app.tidemark.storage.remote.StoreProvider;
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
    private static final Pattern HTTPS_URL =
            Pattern.compile("(?is)https://(\\w+\\.(?:dfs|blob)\\.core\\.[a-z.]+|" + ONELAKE + ")/([^/?]+)(.*)");
    private static final Pattern CONTAINER =
            Pattern.compile("[a-z0-9$][a-z0-9-]*@[a-z0-9]+(\\.[a-z0-9-]+)+|[\\w.-]+@" + ONELAKE);

    static boolean isOneLake(String authority) {
        return authority.matches(".+@" + ONELAKE);
    }

    @Override
    public Labels labels() {
        return new Labels(
                Text.of("connection.azure"), Text.of("connection.address.azure"), Text.of("connection.endpoint.azure"));
    }

    @Override
    public String scheme() {
        return "abfss";
    }

    @Override
    public String sparkScheme() {
        return "abfss";
    }

    @Override
    public List<String> hadoopSchemes() {
        return List.of("abfs", "abfss");
    }

    @Override
    public Pattern mention() {
        return MENTION;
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
    public boolean hasOtherVendors() {
        return false;
    }

    @Override
    public List<Connection.SignIn> signIns() {
        return List.of(
                Connection.SignIn.ACCOUNT_KEY,
                Connection.SignIn.SAS,
                Connection.SignIn.PRINCIPAL,
                Connection.SignIn.ENVIRONMENT);
    }

    @Override
    public String variablesLabel() {
        return "AZURE_*";
    }

    @Override
    public boolean isConfiguredIn(Environment environment) {
        return !environment
                .get("AZURE_STORAGE_KEY", "AZURE_STORAGE_SAS_TOKEN", "AZURE_CLIENT_SECRET")
                .isEmpty();
    }

    @Override
    public Credentials credentialsFrom(Environment environment, Connection given) {
        String key = environment.get("AZURE_STORAGE_KEY", "AZURE_STORAGE_SAS_TOKEN", "AZURE_CLIENT_SECRET");
        Connection.SignIn way = key.equals(environment.get("AZURE_STORAGE_KEY"))
                ? Connection.SignIn.ACCOUNT_KEY
                : key.equals(environment.get("AZURE_STORAGE_SAS_TOKEN"))
                        ? Connection.SignIn.SAS
                        : Connection.SignIn.PRINCIPAL;
        for (String needed : way == Connection.SignIn.PRINCIPAL
                ? List.of("AZURE_CLIENT_ID", "AZURE_TENANT_ID")
                : key.isEmpty() ? List.of("AZURE_STORAGE_KEY") : List.<String>of()) {
            if (environment.get(needed).isEmpty()) {
                throw ErrorCode.STORE_NO_VARIABLE.exception(given.name(), needed);
            }
        }
        return new Credentials(
                new Connection(
                        given.id(),
                        given.name(),
                        given.root(),
                        given.endpoint(),
                        "",
                        false,
                        way,
                        environment.get("AZURE_CLIENT_ID"),
                        environment.get("AZURE_TENANT_ID"),
                        given.writable()),
                new Secret("", key, ""));
    }

    @Override
    public boolean hasExpired(Credentials credentials) {
        return AzureSettings.hasExpired(credentials);
    }

    @Override
    public BucketConfig bucketConfig(
            Credentials credentials, List<String> writableBelow, Map<String, String> overrides) {
        return AzureSettings.bucketConfig(credentials, writableBelow, overrides);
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
