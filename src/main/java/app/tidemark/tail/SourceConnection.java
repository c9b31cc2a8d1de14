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
 * @param settings the answers to that kind's questions
 */
public record SourceConnection(String id, String name, String kind, Map<String, String> settings) implements NamedFeed {
    /** Before a name, it says that no folder is meant. */
    public static final String PREFIX = "source:";

    /** The setting that every kind has for its host. */
    public static final String SERVER = "server";

    /** The setting that every kind has for its hub, capture instance, container or the like. */
    public static final String FEED = "feed";

    /** All that are saved. */
    public record All(List<SourceConnection> connections) {
        public static final All NONE = new All(List.of());
    }

    public String setting(String question) {
        return settings.getOrDefault(question, "");
    }

    public String server() {
        return setting(SERVER);
    }

    public String feed() {
        return setting(FEED);
    }

    /** What stands for it among the paths of tables. A new name leaves it as it is. */
    public String handle() {
        return PREFIX + id;
    }

    /** A count in the unit of its kind, such as "3 events". */
    public String counted(long count) {
        return Text.of(kind + ".unit.counted", count);
    }
}
