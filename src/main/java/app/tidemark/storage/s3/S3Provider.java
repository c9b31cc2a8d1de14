package app.tidemark.storage.s3;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.storage.remote.BucketConfig;
import app.tidemark.storage.remote.Connection;
import app.tidemark.storage.remote.Credentials;
import app.tidemark.storage.remote.EndpointParser;
import app.tidemark.storage.remote.Environment;
import app.tidemark.storage.remote.Secret;
import app.tidemark.storage.remote.StoreConnector;
import app.tidemark.storage.remote.StoreProvider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Amazon S3, and the stores that speak its protocol, such as MinIO. */
public record S3Provider() implements StoreProvider {
    private static final Pattern MENTION = Pattern.compile("(?i)\\bs3[an]?:[/\\\\]");
    private static final Pattern BUCKET = Pattern.compile("([a-z0-9-]+@)?[a-z0-9][a-z0-9._-]*");

    @Override
    public Labels labels() {
        return new Labels(
                Text.of("connection.s3"), Text.of("connection.address.s3"), Text.of("connection.endpoint.s3"));
    }

    @Override
    public String scheme() {
        return "s3";
    }

    @Override
    public String sparkScheme() {
        return "s3a";
    }

    @Override
    public List<String> hadoopSchemes() {
        return List.of("s3", "s3a", "s3n");
    }

    @Override
    public Pattern mention() {
        return MENTION;
    }

    @Override
    public Optional<String> toUrl(String text) {
        return Optional.of(text).filter(url -> MENTION.matcher(url).lookingAt());
    }

    @Override
    public String parseAuthority(String authority) {
        if (!BUCKET.matcher(authority).matches()) {
            throw ErrorCode.ADDRESS_BUCKET.exception();
        }
        return authority;
    }

    @Override
    public String bucketOf(String authority) {
        return authority.substring(authority.indexOf('@') + 1);
    }

    @Override
    public boolean hasOtherVendors() {
        return true;
    }

    @Override
    public List<Connection.SignIn> signIns() {
        return List.of(
                Connection.SignIn.KEYS,
                Connection.SignIn.PROFILE,
                Connection.SignIn.ENVIRONMENT,
                Connection.SignIn.ANONYMOUS);
    }

    @Override
    public String variablesLabel() {
        return "AWS_*";
    }

    @Override
    public boolean isConfiguredIn(Environment environment) {
        return !environment
                        .get(
                                "AWS_ACCESS_KEY_ID",
                                "AWS_SECRET_ACCESS_KEY",
                                "AWS_PROFILE",
                                "AWS_ENDPOINT_URL_S3",
                                "AWS_ENDPOINT_URL")
                        .isEmpty()
                || ProfileCredentials.exists("default");
    }

    @Override
    public Credentials credentialsFrom(Environment environment, Connection given) {
        Secret keys = new Secret(
                environment.get("AWS_ACCESS_KEY_ID"),
                environment.get("AWS_SECRET_ACCESS_KEY"),
                environment.get("AWS_SESSION_TOKEN"));
        if (keys.keyId().isEmpty() != keys.key().isEmpty()) {
            throw ErrorCode.STORE_NO_VARIABLE.exception(
                    given.name(), keys.key().isEmpty() ? "AWS_SECRET_ACCESS_KEY" : "AWS_ACCESS_KEY_ID");
        }
        String profile =
                environment.get("AWS_PROFILE").isEmpty() && keys.key().isEmpty() && ProfileCredentials.exists("default")
                        ? "default"
                        : environment.get("AWS_PROFILE");
        String endpoint = EndpointParser.parse(environment.get("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"));
        if (keys.key().isEmpty() && profile.isEmpty() && endpoint.isEmpty()) {
            throw ErrorCode.STORE_NO_VARIABLE.exception(given.name(), "AWS_ACCESS_KEY_ID");
        }
        boolean ownEndpoint = !given.endpoint().isEmpty() || endpoint.isEmpty();
        return new Credentials(
                new Connection(
                        given.id(),
                        given.name(),
                        given.root(),
                        ownEndpoint ? given.endpoint() : endpoint,
                        given.region().isEmpty() ? environment.get("AWS_REGION", "AWS_DEFAULT_REGION") : given.region(),
                        given.pathStyle() || !ownEndpoint,
                        !keys.key().isEmpty()
                                ? Connection.SignIn.KEYS
                                : profile.isEmpty() ? Connection.SignIn.ANONYMOUS : Connection.SignIn.PROFILE,
                        profile,
                        "",
                        given.writable()),
                keys);
    }

    @Override
    public BucketConfig bucketConfig(
            Credentials credentials, List<String> writableBelow, Map<String, String> overrides) {
        return S3Settings.bucketConfig(credentials, writableBelow, overrides);
    }

    @Override
    public StoreConnector connector() {
        return new S3Connector();
    }

    @Override
    public String writeWarning() {
        return Text.of("connection.writes.s3");
    }

    @Override
    public String toString() {
        return "S3";
    }
}
