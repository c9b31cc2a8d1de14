package app.tidemark.storage.s3;

import app.tidemark.storage.remote.BucketConfig;
import app.tidemark.storage.remote.Connection;
import app.tidemark.storage.remote.Credentials;
import app.tidemark.storage.remote.EndpointParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Sets up Hadoop's S3 connector for one connection. */
final class S3Settings {
    private static final String S3A = "org.apache.hadoop.fs.s3a.";

    private S3Settings() {}

    static BucketConfig bucketConfig(
            Credentials credentials, List<String> writableBelow, Map<String, String> overrides) {
        Connection connection = credentials.connection();
        boolean byProfile = connection.signIn() == Connection.SignIn.PROFILE;
        BinaryOperator<String> orProfile = (own, name) -> own.isEmpty() && byProfile
                ? ProfileCredentials.property(connection.user(), name).orElse("")
                : own;
        String endpoint = EndpointParser.parse(orProfile.apply(connection.endpoint(), "endpoint_url"));
        String region = orProfile.apply(connection.region(), "region");

        Map<String, String> settings = desktopDefaults();
        settings.putAll(overrides);
        settings.put("fs.s3a.endpoint", endpoint);
        // With no region at all, the SDK would ask the instance metadata address for one.
        settings.put("fs.s3a.endpoint.region", region.isEmpty() ? "us-east-1" : region);
        settings.put("fs.s3a.cross.region.access.enabled", String.valueOf(endpoint.isEmpty()));
        settings.put(
                "fs.s3a.path.style.access",
                String.valueOf(connection.pathStyle() || !endpoint.equals(connection.endpoint())));
        // Always exactly one, in place of Hadoop's chain, which ends at that address too.
        settings.put(
                "fs.s3a.aws.credentials.provider",
                switch (connection.signIn()) {
                    case PROFILE -> ProfileCredentials.class.getName();
                    case KEYS ->
                        S3A
                                + (credentials.secret().token().isEmpty()
                                        ? "SimpleAWSCredentialsProvider"
                                        : "TemporaryAWSCredentialsProvider");
                    default -> S3A + "AnonymousAWSCredentialsProvider";
                });
        settings.put(ProfileCredentials.SETTING, connection.user());
        settings.put("fs.s3a.access.key", credentials.secret().keyId());
        settings.put("fs.s3a.secret.key", credentials.secret().key());
        settings.put("fs.s3a.session.token", credentials.secret().token());
        return new BucketConfig(
                connection.name(),
                connection.root(),
                writableBelow,
                endpoint.isEmpty() ? "Amazon S3" : endpoint,
                "s3a://" + connection.address().bucket(),
                settings);
    }

    private static Map<String, String> desktopDefaults() {
        Map<String, String> settings = new HashMap<>();
        // Hadoop's own numbers go on trying for minutes, while someone waits.
        settings.put("fs.s3a.connection.establish.timeout", "4s");
        settings.put("fs.s3a.connection.timeout", "15s");
        settings.put("fs.s3a.attempts.maximum", "1");
        settings.put("fs.s3a.retry.limit", "1");
        settings.put("fs.s3a.retry.interval", "200ms");
        settings.put("fs.s3a.retry.throttle.limit", "4");
        // Buffering on disk needs winutils on Windows.
        settings.put("fs.s3a.fast.upload.buffer", "array");
        settings.put("fs.s3a.multipart.size", "16M");
        settings.put("fs.s3a.fast.upload.active.blocks", "2");
        // The other kind of stream needs a library of its own.
        settings.put("fs.s3a.input.stream.type", "classic");
        settings.put("fs.s3a.readahead.range", "1M");
        settings.put("fs.s3a.classloader.isolation", "false");
        settings.put("fs.s3a.audit.enabled", "false");
        return settings;
    }
}
