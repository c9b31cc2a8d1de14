package app.tidemark.storage.remote;

import app.tidemark.error.ErrorCode;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The address of a bucket, folder or file in an object store.
 *
 * @param authority a bucket, or a container at its account's host. A bucket may have a label and "@" before it, which
 *     tells apart buckets of one name at different endpoints.
 * @param names the folders and the file below that, not escaped
 */
public record Address(StoreProvider store, String authority, List<String> names) {
    private static final Pattern HAS_SCHEME = Pattern.compile("(?is)[a-z][a-z0-9]+:[/\\\\].*");
    private static final Pattern URL = Pattern.compile("(?s)\\w+:[/\\\\]+([^/\\\\]*)(.*)");
    private static final Pattern WITH_SECRET = Pattern.compile("(?is)\\w+:/+[^/@]*:[^@]*@.*|.*[?&](sig|X-Amz-\\w+)=.*");

    /** Empty for text that is not an object store's address, such as a local path. A malformed address is an error. */
    public static Optional<Address> parse(String text) {
        if (!HAS_SCHEME.matcher(text).matches()) {
            return Optional.empty();
        }
        for (StoreProvider store : StoreProvider.all()) {
            Matcher url = URL.matcher(store.toUrl(text).orElse(""));
            if (url.matches()) {
                if (WITH_SECRET.matcher(text).matches()) {
                    throw ErrorCode.ADDRESS_SECRET.exception();
                }
                String authority = store.parseAuthority(url.group(1).toLowerCase(Locale.ROOT));
                String below =
                        url.group(2).contains("/") ? url.group(2) : url.group(2).replace('\\', '/');
                return Optional.of(new Address(store, authority, List.of()).resolve(below));
            }
        }
        return Optional.empty();
    }

    /** Resolves a path against this address, or against the bucket if the path starts with a slash. */
    public Address resolve(String path) {
        List<String> resolved = new ArrayList<>(path.startsWith("/") ? List.of() : names);
        for (String name : path.split("/", -1)) {
            if (name.equals("..") && !resolved.isEmpty()) {
                resolved.remove(resolved.size() - 1);
            } else if (!name.matches("\\.{0,2}")) {
                resolved.add(name);
            }
        }
        return new Address(store, authority, List.copyOf(resolved));
    }

    boolean isLabelled() {
        return store.hasOtherVendors() && authority.contains("@");
    }

    public String key() {
        return String.join("/", names);
    }

    /** The bucket's or the container's own name. */
    public String bucket() {
        return store.bucketOf(authority);
    }

    public boolean sameBucketAs(Address other) {
        return store.equals(other.store) && authority.equals(other.authority);
    }

    public boolean contains(Address other) {
        return sameBucketAs(other)
                && other.names.size() >= names.size()
                && other.names.subList(0, names.size()).equals(names);
    }

    /** Among the candidates in this bucket, the one whose root is the closest ancestor, or else the first. */
    public <T> Optional<T> nearest(Collection<T> candidates, Function<T, Address> rootOf) {
        ToIntFunction<Address> rank = root -> root.contains(this) ? -root.names.size() : 1;
        return candidates.stream()
                .filter(candidate -> sameBucketAs(rootOf.apply(candidate)))
                .min(Comparator.comparing(rootOf, Comparator.comparingInt(rank)));
    }

    /** The URL for use in Spark outside Tidemark, without a label. */
    public String toSparkUrl() {
        return format(store.descriptor().sparkScheme(), isLabelled() ? bucket() : authority);
    }

    private String format(String scheme, String host) {
        return scheme + "://" + host + (names.isEmpty() ? "" : "/" + key());
    }

    @Override
    public String toString() {
        return format(store.scheme(), authority);
    }
}
