package app.tidemark.storage.remote;

import app.tidemark.error.ErrorCode;
import app.tidemark.storage.s3.ProfileCredentials;
import app.tidemark.text.UserInput;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the variables that the vendors' own tools read. */
record Environment(Map<String, String> variables) {

    private String get(String... names) {
        return Stream.of(names)
                .map(name -> UserInput.clean(variables.getOrDefault(name, "")))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** The connection for a bucket that no saved one covers, if the variables say anything about its kind of storage. */
    Optional<Connection> connectionTo(Address place) {
        boolean s3 = place.store() == Address.Store.S3;
        boolean set = s3
                ? !get(
                                        "AWS_ACCESS_KEY_ID",
                                        "AWS_SECRET_ACCESS_KEY",
                                        "AWS_PROFILE",
                                        "AWS_ENDPOINT_URL_S3",
                                        "AWS_ENDPOINT_URL")
                                .isEmpty()
                        || ProfileCredentials.exists("default")
                : !get("AZURE_STORAGE_KEY", "AZURE_STORAGE_SAS_TOKEN", "AZURE_CLIENT_SECRET")
                        .isEmpty();
        String root = place.resolve("/").toString();
        return set
                ? Optional.of(new Connection(
                        root,
                        s3 ? "AWS_*" : "AZURE_*",
                        root,
                        "",
                        "",
                        false,
                        Connection.SignIn.ENVIRONMENT,
                        "",
                        "",
                        false))
                : Optional.empty();
    }

    /** What the connection itself says wins over the variables. */
    Credentials fill(Connection given) {
        return given.address().store() == Address.Store.S3 ? s3(given) : azure(given);
    }

    private Credentials s3(Connection given) {
        Secret keys = new Secret(get("AWS_ACCESS_KEY_ID"), get("AWS_SECRET_ACCESS_KEY"), get("AWS_SESSION_TOKEN"));
        if (keys.keyId().isEmpty() != keys.key().isEmpty()) {
            throw ErrorCode.STORE_NO_VARIABLE.exception(
                    given.name(), keys.key().isEmpty() ? "AWS_SECRET_ACCESS_KEY" : "AWS_ACCESS_KEY_ID");
        }
        String profile = get("AWS_PROFILE").isEmpty() && keys.key().isEmpty() && ProfileCredentials.exists("default")
                ? "default"
                : get("AWS_PROFILE");
        String endpoint = EndpointParser.parse(get("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"));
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
                        given.region().isEmpty() ? get("AWS_REGION", "AWS_DEFAULT_REGION") : given.region(),
                        given.pathStyle() || !ownEndpoint,
                        !keys.key().isEmpty()
                                ? Connection.SignIn.KEYS
                                : profile.isEmpty() ? Connection.SignIn.ANONYMOUS : Connection.SignIn.PROFILE,
                        profile,
                        "",
                        given.writable()),
                keys);
    }

    private Credentials azure(Connection given) {
        String key = get("AZURE_STORAGE_KEY", "AZURE_STORAGE_SAS_TOKEN", "AZURE_CLIENT_SECRET");
        Connection.SignIn way = key.equals(get("AZURE_STORAGE_KEY"))
                ? Connection.SignIn.ACCOUNT_KEY
                : key.equals(get("AZURE_STORAGE_SAS_TOKEN")) ? Connection.SignIn.SAS : Connection.SignIn.PRINCIPAL;
        for (String needed : way == Connection.SignIn.PRINCIPAL
                ? List.of("AZURE_CLIENT_ID", "AZURE_TENANT_ID")
                : key.isEmpty() ? List.of("AZURE_STORAGE_KEY") : List.<String>of()) {
            if (get(needed).isEmpty()) {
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
                        get("AZURE_CLIENT_ID"),
                        get("AZURE_TENANT_ID"),
                        given.writable()),
                new Secret("", key, ""));
    }
}
