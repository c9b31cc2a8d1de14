package app.tidemark.storage.remote;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One kind of object store: how its addresses are written and how its connections sign in. Each is a record without components,
 * listed in {@code META-INF/services}.
 */
public interface StoreProvider {
    /** The texts of the connection form. */
    record Labels(String title, String addressPrompt, String endpointPrompt) {}

    static List<StoreProvider> all() {
        return StoreProviders.ALL;
    }

    /** The provider whose address comes first in some text, however incomplete that address is. */
    static Optional<StoreProvider> mentionedIn(String text) {
        return all().stream()
                .flatMap(store ->
                        store.mention().matcher(text).results().limit(1).map(found -> Map.entry(found.start(), store)))
                .min(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue);
    }

    Labels labels();

    /** The scheme that Tidemark shows and stores. */
    String scheme();

    /** The scheme that Spark is given. */
    String sparkScheme();

    /** Every scheme that Hadoop must hand to {@link ObjectStoreFileSystem}. */
    List<String> hadoopSchemes();

    /** Matches the start of one of its addresses. */
    Pattern mention();

    /** Rewrites any of the spellings of its addresses as {@code scheme://authority/path}. Empty if the text is none of them. */
    Optional<String> toUrl(String text);

    /** Normalizes the part of an address before its path, given in lower case, or throws if it is malformed. */
    String parseAuthority(String authority);

    /** The name of the bucket or container in an authority. */
    String bucketOf(String authority);

    /** Whether other vendors serve its protocol too. A connection then has a region and a path style, and a bucket may have a label. */
    boolean hasOtherVendors();

    /** The first is the default. */
    List<Connection.SignIn> signIns();

    /** Its environment variables, for people: "AWS_*". */
    String variablesLabel();

    boolean isConfiguredIn(Environment environment);

    /** Completes a connection that signs in from the environment. The connection's own values win over the variables. */
    Credentials credentialsFrom(Environment environment, Connection connection);

    /** Whether the credentials can be seen to have expired, without a request. */
    default boolean hasExpired(Credentials credentials) {
        return false;
    }

    /** @param overrides the user's own Hadoop settings */
    BucketConfig bucketConfig(Credentials credentials, List<String> writableBelow, Map<String, String> overrides);

    StoreConnector connector();

    /** What the user must know before Delta commits to such a store. */
    String writeWarning();
}
