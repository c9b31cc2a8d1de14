package app.tidemark.storage.remote;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import java.util.List;

/**
 * How to reach a bucket or container, without its secrets.
 *
 * @param id names its secrets in the keychain
 * @param root the address of the bucket, or of a folder in it
 * @param endpoint the server's URL, or "" for the vendor's own
 * @param user the AWS profile, or the service principal's client id
 * @param tenant the service principal's tenant, or the whole URL of its token endpoint
 */
public record Connection(
        String id,
        String name,
        String root,
        String endpoint,
        String region,
        boolean pathStyle,
        SignIn signIn,
        String user,
        String tenant,
        boolean writable) {

    public enum SignIn {
        KEYS("signIn.keys", true),
        PROFILE("signIn.profile", false),
        ANONYMOUS("signIn.anonymous", false),
        ACCOUNT_KEY("signIn.accountKey", true),
        SAS("signIn.sas", true),
        PRINCIPAL("signIn.principal", true),
        ENVIRONMENT("signIn.environment", false);

        private final String key;
        private final boolean hasSecret;

        SignIn(String key, boolean hasSecret) {
            this.key = key;
            this.hasSecret = hasSecret;
        }

        public String label() {
            return Text.of(key);
        }

        public boolean hasSecret() {
            return hasSecret;
        }
    }

    /** The list of saved connections. */
    public record All(List<Connection> connections) {
        public static final All NONE = new All(List.of());
    }

    public Address address() {
        return Address.parse(root).orElseThrow(() -> ErrorCode.ADDRESS_BUCKET.exception());
    }

    public Connection withRoot(Address address) {
        return new Connection(
                id, name, address.toString(), endpoint, region, pathStyle, signIn, user, tenant, writable);
    }

    public Connection withServer(String endpoint, String region, boolean pathStyle) {
        return new Connection(id, name, root, endpoint, region, pathStyle, signIn, user, tenant, writable);
    }

    public Connection withSignIn(SignIn signIn, String user, String tenant) {
        return new Connection(id, name, root, endpoint, region, pathStyle, signIn, user, tenant, writable);
    }

    public Connection withWrites(boolean allowed) {
        return new Connection(id, name, root, endpoint, region, pathStyle, signIn, user, tenant, allowed);
    }
}
