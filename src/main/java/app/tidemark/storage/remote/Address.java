package app.tidemark.storage.remote;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in object storage.
 *
 * @param authority a bucket, or a container at its account's host. A bucket may have a label and "@" before it, which tells
 *     apart buckets of one name at different endpoints.
 * @param names the folders and the file below that, not escaped
 */
public record Address(Store store, String authority, List<String> names) {
    /** Microsoft Fabric's hosts: the global one, a region's, and a workspace's private one. */
    private static final String ONELAKE = "[a-z0-9.-]+\\.(?:dfs|blob|onelake)\\.fabric\\.microsoft\\.com";

    private static final Pattern URL = Pattern.compile("(?is)(s3[an]?|abfss?|wasbs?):[/\\\\]+([^/\\\\]*)(.*)");
    private static final Pattern SCHEME = Pattern.compile(
            "(?i)\\b(?:(s3[an]?)|abfss?|wasbs?):[/\\\\]|\\.(?:dfs|blob)\\.(?:core|fabric)\\.|onelake\\.fabric\\.");
    private static final Pattern AZURE_WEB =
            Pattern.compile("(?is)https://(\\w+\\.(?:dfs|blob)\\.core\\.[a-z.]+|" + ONELAKE + ")/([^/?]+)(.*)");
    private static final Pattern WITH_SECRET = Pattern.compile("(?is)\\w+:/+[^/@]*:[^@]*@.*|.*[?&](sig|X-Amz-\\w+)=.*");
    private static final Pattern BUCKET = Pattern.compile("([a-z0-9-]+@)?[a-z0-9][a-z0-9._-]*");
    private static final Pattern CONTAINER =
            Pattern.compile("[a-z0-9$][a-z0-9-]*@[a-z0-9]+(\\.[a-z0-9-]+)+|[\\w.-]+@" + ONELAKE);

    public enum Store {
        S3("s3", "s3a"),
        AZURE("abfss", "abfss");

        private final String scheme;
        private final String sparkScheme;

        Store(String scheme, String sparkScheme) {
            this.scheme = scheme;
            this.sparkScheme = sparkScheme;
        }

        /** The first kind of storage that some text has an address of, however incomplete. */
        public static Optional<Store> namedBy(String text) {
            return SCHEME.matcher(text).results().findFirst().map(found -> found.group(1) != null ? S3 : AZURE);
        }

        public String scheme() {
            return scheme;
        }

        public String sparkScheme() {
            return sparkScheme;
        }

        /** What the user must know before Delta commits there. */
        public String writeWarning() {
            return Text.of(this == S3 ? "connection.writes.s3" : "connection.writes.azure");
        }
    }

    /** Nothing for text that is no such address, as a local path is not. One that is malformed is a {@link TidemarkException}. */
    public static Optional<Address> parse(String text) {
        Matcher web = AZURE_WEB.matcher(text);
        Matcher url = URL.matcher(web.matches() ? "abfss://" + web.group(2) + "@" + web.group(1) + web.group(3) : text);
        if (!url.matches()) {
            return Optional.empty();
        }
        if (WITH_SECRET.matcher(text).matches()) {
            throw ErrorCode.ADDRESS_SECRET.exception();
        }
        Store store = url.group(1).toLowerCase(Locale.ROOT).startsWith("s3") ? Store.S3 : Store.AZURE;
        String authority = url.group(2).toLowerCase(Locale.ROOT);
        if (!(store == Store.S3 ? BUCKET : CONTAINER).matcher(authority).matches()) {
            throw (store == Store.S3
                            ? ErrorCode.ADDRESS_BUCKET
                            : authority.matches(".+@" + ONELAKE)
                                    ? ErrorCode.ADDRESS_WORKSPACE
                                    : ErrorCode.ADDRESS_CONTAINER)
                    .exception();
        }
        String host = store == Store.S3 ? authority : authority.replaceFirst("\\.blob\\.(core|fabric)\\.", ".dfs.$1.");
        String below = url.group(3).contains("/") ? url.group(3) : url.group(3).replace('\\', '/');
        return Optional.of(new Address(store, host, List.of()).resolve(below));
    }

    /** Follows a path with slashes, from the bucket if it starts with one. */
    public Address resolve(String path) {
        List<String> all = new ArrayList<>(path.startsWith("/") ? List.of() : names);
        for (String name : path.split("/", -1)) {
            if (name.equals("..") && !all.isEmpty()) {
                all.remove(all.size() - 1);
            } else if (!name.matches("\\.{0,2}")) {
                all.add(name);
            }
        }
        return new Address(store, authority, List.copyOf(all));
    }

    public boolean isOneLake() {
        return store == Store.AZURE && authority.matches(".+@" + ONELAKE);
    }

    public String key() {
        return String.join("/", names);
    }

    /** The bucket's or the container's own name. */
    public String bucket() {
        return store == Store.S3
                ? authority.substring(authority.indexOf('@') + 1)
                : authority.substring(0, authority.indexOf('@'));
    }

    public boolean sameBucketAs(Address other) {
        return store == other.store && authority.equals(other.authority);
    }

    public boolean contains(Address other) {
        return sameBucketAs(other)
                && other.names.size() >= names.size()
                && other.names.subList(0, names.size()).equals(names);
    }

    /** Of those in this bucket, the one whose root is the nearest above this, or else the first. */
    public <T> Optional<T> nearest(Collection<T> candidates, Function<T, Address> rootOf) {
        return candidates.stream()
                .filter(candidate -> sameBucketAs(rootOf.apply(candidate)))
                .min(Comparator.comparingInt(
                        candidate -> rootOf.apply(candidate).contains(this)
                                ? -rootOf.apply(candidate).names.size()
                                : 1));
    }

    /** As any other Spark would write it. */
    public String toSparkUrl() {
        return format(store.sparkScheme, store == Store.S3 ? bucket() : authority);
    }

    private String format(String scheme, String host) {
        return scheme + "://" + host + (names.isEmpty() ? "" : "/" + key());
    }

    @Override
    public String toString() {
        return format(store.scheme, authority);
    }
}
