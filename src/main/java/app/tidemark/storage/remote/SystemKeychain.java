package app.tidemark.storage.remote;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SystemUtils;
import org.slf4j.LoggerFactory;

/** Keeps each part of a {@link Secret} as an entry in the operating system's keychain. */
final class SystemKeychain {
    /** An entry for each part, since Windows holds only about 1,200 characters in one. */
    private static final List<String> PARTS = List.of("key id", "key", "token");

    private SystemKeychain() {}

    /** Stores all of a secret or none of it, and returns whether it was stored. */
    static boolean put(String connection, Secret secret) {
        erase(connection);
        boolean stored = call(entries -> IntStream.range(0, PARTS.size())
                        .allMatch(i -> secret.parts().get(i).isEmpty()
                                || entries.put(
                                        name(connection, i), secret.parts().get(i))))
                .orElse(false);
        if (!stored) {
            erase(connection);
        }
        return stored;
    }

    static Optional<Secret> get(String connection) {
        return call(entries -> new Secret(
                        entries.get(name(connection, 0)),
                        entries.get(name(connection, 1)),
                        entries.get(name(connection, 2))))
                .filter(secret -> !secret.key().isEmpty());
    }

    static void erase(String connection) {
        IntStream.range(0, PARTS.size())
                .forEach(i -> call(entries -> {
                    entries.delete(name(connection, i));
                    return true;
                }));
    }

    private static String name(String connection, int part) {
        return "Tidemark " + connection + " " + PARTS.get(part);
    }

    private static synchronized <T> Optional<T> call(Function<SecretEntries, T> request) {
        try {
            return (SystemUtils.IS_OS_LINUX ? LibSecretEntries.ifUnlocked() : CredentialStoreEntries.ifAvailable())
                    .map(request);
        } catch (RuntimeException | Error e) {
            // A locked keychain or a missing library gives an Error, and its message may quote a secret.
            LoggerFactory.getLogger(SystemKeychain.class)
                    .info("The keychain failed with {}", e.getClass().getName());
            return Optional.empty();
        }
    }
}
