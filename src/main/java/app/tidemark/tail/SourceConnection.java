package app.tidemark.tail;

import app.tidemark.i18n.Text;
import app.tidemark.storage.NamedFeed;
import java.util.List;
import java.util.Map;

/**
 * How to reach one feed of a source other than Delta, without its secret.
 *
 * @param id names its secret in the keychain, and its checkpoints
 * @param kind the id of the source's kind
 * @param settings the values of that kind's connection fields
 */
public record SourceConnection(String id, String name, String kind, Map<String, String> settings) implements NamedFeed {
    /** Marks a name as a source's name and not a folder's path. */
    public static final String PREFIX = "source:";

    /** The setting that every kind has for its host. */
    public static final String SERVER = "server";

    /** The setting that every kind has for its hub, capture instance, container or the like. */
    public static final String FEED = "feed";

    /** The list of saved connections. */
    public record All(List<SourceConnection> connections) {
        public static final All NONE = new All(List.of());
    }

    public String setting(String key) {
        return settings.getOrDefault(key, "");
    }

    public String server() {
        return setting(SERVER);
    }

    public String feed() {
        return setting(FEED);
    }

    /** Its key in places that otherwise hold a table's path. Renaming the connection does not change it. */
    public String handle() {
        return PREFIX + id;
    }

    /** A count in the unit of its kind, such as "3 events". */
    public String counted(long count) {
        return Text.of(kind + ".unit.counted", count);
    }
}
