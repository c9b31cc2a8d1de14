package app.tidemark.source;

import app.tidemark.error.ErrorCode;
import app.tidemark.storage.StoredValue;
import app.tidemark.storage.remote.Keychain;
import app.tidemark.storage.remote.Secret;
import app.tidemark.tail.SourceConnection;
import app.tidemark.text.UserInput;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The saved connections to sources other than Delta. Source kinds are loaded only when needed. */
public final class SourceRegistry {
    private final StoredValue<SourceConnection.All> saved;
    private final Keychain keychain;
    private final Iterable<SourceKind> kinds;

    public SourceRegistry(StoredValue<SourceConnection.All> saved, Keychain keychain) {
        this(saved, keychain, () -> ServiceLoader.load(SourceKind.class).iterator());
    }

    public SourceRegistry(StoredValue<SourceConnection.All> saved, Keychain keychain, Iterable<SourceKind> kinds) {
        this.saved = saved;
        this.keychain = keychain;
        this.kinds = kinds;
    }

    /** A connection as it would be saved, and its secret or "". */
    public record Draft(SourceConnection connection, String secret) {
        @Override
        public String toString() {
            return connection.toString();
        }
    }

    public List<SourceKind> kinds() {
        return StreamSupport.stream(kinds.spliterator(), false).toList();
    }

    public SourceKind kindOf(SourceConnection connection) {
        return kinds().stream()
                .filter(kind -> kind.id().equals(connection.kind()))
                .findFirst()
                .orElseThrow(() -> ErrorCode.SOURCE_KIND.exception(connection.name(), connection.kind()));
    }

    public List<SourceConnection> all() {
        return saved.load().connections();
    }

    /** Finds a connection by name, ignoring letter case. */
    public Optional<SourceConnection> named(String name) {
        return all().stream()
                .filter(connection -> connection.name().equalsIgnoreCase(name)
                        || connection.name().equalsIgnoreCase(UserInput.clean(name)))
                .findFirst();
    }

    /** Normalizes the entered values. A blank secret is read from the keychain, which may block. */
    public Draft draft(String id, String name, SourceKind kind, ConfigValues typed) {
        ConfigValues normalized = kind.normalize(
                typed.secret().isEmpty() && needsSecret(kind, typed)
                        ? typed.with(ConfigValues.SECRET, secretOf(id))
                        : typed);
        String defaultName = normalized.get(
                normalized.get(SourceConnection.FEED).isEmpty() ? SourceConnection.SERVER : SourceConnection.FEED);
        String shown = name.isBlank() ? defaultName.replaceFirst(".*/(?=.)", "") : name.strip();
        return new Draft(new SourceConnection(id, shown, kind.id(), normalized.settings()), normalized.secret());
    }

    private static boolean needsSecret(SourceKind kind, ConfigValues values) {
        return kind.configFields(values).stream().anyMatch(ConfigField::isSecret);
    }

    private Optional<String> secretOf(String id) {
        return keychain.get(id).map(Secret::key);
    }

    public OpenSource openDraft(Draft draft) {
        SourceKind kind = kindOf(draft.connection());
        return new OpenSource(draft.connection(), kind, kind.open(draft.connection(), draft.secret()));
    }

    /** @param given a secret to use instead of the keychain's */
    public OpenSource open(SourceConnection connection, Optional<String> given) {
        SourceKind kind = kindOf(connection);
        ConfigValues values = new ConfigValues(connection.settings());
        if (needsSecret(kind, values)) {
            String secret = given.or(() -> secretOf(connection.id()))
                    .orElseThrow(() -> ErrorCode.SOURCE_NO_SECRET.exception(connection.name()));
            values = values.with(ConfigValues.SECRET, secret);
        }
        return openDraft(requireFeed(draft(connection.id(), connection.name(), kind, values)));
    }

    /** A connection can be tested without a feed, but not saved or tailed. */
    private Draft requireFeed(Draft draft) {
        ConfigValues values = new ConfigValues(draft.connection().settings());
        kindOf(draft.connection()).configFields(values).stream()
                .filter(field -> field.id().equals(SourceConnection.FEED))
                .forEach(values::required);
        return draft;
    }

    /** Returns whether the connection will work in a later run without its secret being entered again. */
    public boolean save(Draft draft) {
        SourceConnection connection = requireFeed(draft).connection();
        Optional<SourceConnection> namesake = named(connection.name());
        if (namesake.isPresent() && !namesake.get().id().equals(connection.id())) {
            throw ErrorCode.CONNECTION_NAME.exception(namesake.get().name());
        }
        replace(connection, Stream.of(connection));
        if (draft.secret().isEmpty()) {
            keychain.remove(connection.id());
            return true;
        }
        return keychain.put(connection.id(), new Secret("", draft.secret(), ""));
    }

    public void remove(SourceConnection connection) {
        replace(connection, Stream.empty());
        keychain.remove(connection.id());
    }

    private void replace(SourceConnection old, Stream<SourceConnection> instead) {
        saved.update(stored -> new SourceConnection.All(Stream.concat(
                        stored.connections().stream()
                                .filter(other -> !other.id().equals(old.id())),
                        instead)
                .sorted(Comparator.comparing(SourceConnection::name, String.CASE_INSENSITIVE_ORDER))
                .toList()));
    }
}
