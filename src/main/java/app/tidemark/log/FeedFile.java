package app.tidemark.log;

import app.tidemark.model.ChangeType;
import app.tidemark.model.Commit;
import app.tidemark.storage.StoragePath;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One of the files that the feed reads for a commit.
 *
 * @param bytes its size by the log, or 0 where that does not say
 * @param partitionValues by each column's physical name; a null value is absent, and a timestamp is in UTC and says so
 * @param rows reads any deletion vectors, and gives the rows that count
 */
public record FeedFile(
        Commit commit,
        StoragePath path,
        long bytes,
        Role role,
        Map<String, String> partitionValues,
        Supplier<RowSelection> rows) {
    public enum Role {
        /** A change file, in which each row has its own change type. */
        CHANGES,
        ADDED,
        REMOVED
    }

    /** As Spark spells it. Both readers take a commit's files in the order of these, removed files first. */
    public String address() {
        URI uri = path.toUri();
        try {
            return new URI(uri.getScheme(), uri.getAuthority(), uri.getPath(), null, null).toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The change type of all its rows, unless it is a change file. */
    public Optional<ChangeType> changeType() {
        return role == Role.CHANGES
                ? Optional.empty()
                : Optional.of(role == Role.ADDED ? ChangeType.INSERT : ChangeType.DELETE);
    }

    /** Writers do not all keep a column's letter case here. */
    public Optional<String> partitionValue(String physicalName) {
        return Optional.ofNullable(partitionValues.get(physicalName))
                .or(() -> partitionValues.entrySet().stream()
                        .filter(value -> value.getKey().equalsIgnoreCase(physicalName))
                        .map(Map.Entry::getValue)
                        .findFirst());
    }
}
