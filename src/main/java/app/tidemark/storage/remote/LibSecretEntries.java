package app.tidemark.storage.remote;

import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keychain of a Linux desktop, through libsecret. The library that serves Windows and macOS is not used here: it passes
 * libsecret a schema struct that is too short, which corrupts the heap and can crash or hang the process.
 */
final class LibSecretEntries implements SecretEntries {
    /** That library's schema and attributes, under which Tidemark 1.0 saved its entries. */
    private static final String SCHEMA = "Credential Secure Storage (libsecret)";

    private static final String TYPE = "Credential";
    private static final String COLLECTION = "default";

    private static final FunctionMapper SNAKE_CASE =
            (library, method) -> method.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);

    private final LibSecret lib = Native.load(
            "secret-1",
            LibSecret.class,
            Map.of(Library.OPTION_STRING_ENCODING, "UTF-8", Library.OPTION_FUNCTION_MAPPER, SNAKE_CASE));

    /** A null {@code error} makes a call report its failure by its result alone. A list of attributes ends with null. */
    interface LibSecret extends Library {
        Pointer secretSchemaNew(String name, int flags, @Nullable Object... attributesAndTypes);

        void secretSchemaUnref(Pointer schema);

        boolean secretPasswordStoreSync(
                Pointer schema,
                String collection,
                String label,
                String password,
                @Nullable Pointer cancellable,
                @Nullable Pointer error,
                @Nullable Object... attributes);

        @Nullable
        Pointer secretPasswordLookupSync(
                Pointer schema, @Nullable Pointer cancellable, @Nullable Pointer error, @Nullable Object... attributes);

        boolean secretPasswordClearSync(
                Pointer schema, @Nullable Pointer cancellable, @Nullable Pointer error, @Nullable Object... attributes);

        void secretPasswordFree(Pointer password);

        @Nullable
        Pointer secretServiceGetSync(int flags, @Nullable Pointer cancellable, @Nullable Pointer error);

        @Nullable
        Pointer secretCollectionForAliasSync(
                Pointer service, String alias, int flags, @Nullable Pointer cancellable, @Nullable Pointer error);

        boolean secretCollectionGetLocked(Pointer collection);

        void gObjectUnref(Pointer object);
    }

    /** Empty if there is no keychain or it is locked. Using a locked one would wait for a prompt that may never be shown. */
    static Optional<SecretEntries> ifUnlocked() {
        LibSecretEntries entries = new LibSecretEntries();
        return entries.isUnlocked() ? Optional.of(entries) : Optional.empty();
    }

    private boolean isUnlocked() {
        Pointer service = lib.secretServiceGetSync(0, null, null);
        Pointer collection =
                service == null ? null : lib.secretCollectionForAliasSync(service, COLLECTION, 0, null, null);
        boolean unlocked = collection != null && !lib.secretCollectionGetLocked(collection);
        Stream.of(collection, service).filter(Objects::nonNull).forEach(lib::gObjectUnref);
        return unlocked;
    }

    @Override
    public boolean put(String name, String text) {
        return withSchema(schema -> lib.secretPasswordStoreSync(
                schema, COLLECTION, name, text, null, null, "Type", TYPE, "Key", name, "Account", "Tidemark", null));
    }

    @Override
    public String get(String name) {
        return withSchema(schema -> {
            Pointer found = lib.secretPasswordLookupSync(schema, null, null, "Type", TYPE, "Key", name, null);
            if (found == null) {
                return "";
            }
            String text = found.getString(0, "UTF-8");
            lib.secretPasswordFree(found);
            return text;
        });
    }

    @Override
    public void delete(String name) {
        withSchema(schema -> lib.secretPasswordClearSync(schema, null, null, "Type", TYPE, "Key", name, null));
    }

    private <T> T withSchema(Function<Pointer, T> call) {
        // Each 0 after a name is the attribute's type, a string.
        Pointer schema = lib.secretSchemaNew(SCHEMA, 0, "Type", 0, "Key", 0, "Account", 0, null);
        try {
            return call.apply(schema);
        } finally {
            lib.secretSchemaUnref(schema);
        }
    }
}
