package app.tidemark.storage.remote;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Keeps secrets in the operating system's keychain, or in memory if there is none. */
public final class Keychain {
    /** Each part of a secret is a separate entry, since Windows allows only about 1,200 characters in one. */
    private static final List<String> PARTS = List.of("key id", "key", "token");

    private final boolean useSystem;
    private final Map<String, Secret> inMemory = new ConcurrentHashMap<>();

    private Keychain(boolean useSystem) {
        this.useSystem = useSystem;
    }

    /** The keychain is not accessed until a secret is needed. */
    public static Keychain ofSystem() {
        return new Keychain(true);
    }

    public static Keychain none() {
        return new Keychain(false);
    }

    /** Returns whether the system's keychain stored the secret. It stores either all of its parts or none. */
    public boolean put(String connection, Secret secret) {
        inMemory.put(connection, secret);
        deleteEntries(connection);
        List<String> parts = secret.parts();
        boolean stored = call(entries -> IntStream.range(0, PARTS.size())
                        .allMatch(i -> parts.get(i).isEmpty() || entries.put(name(connection, i), parts.get(i))))
                .orElse(false);
        if (!stored) {
            deleteEntries(connection);
        }
        return stored;
    }

    public Optional<Secret> get(String connection) {
        return Optional.ofNullable(inMemory.computeIfAbsent(connection, this::readEntries));
    }

    public void remove(String connection) {
        inMemory.remove(connection);
        deleteEntries(connection);
    }

    private @Nullable Secret readEntries(String id) {
        return call(entries -> new Secret(entries.get(name(id, 0)), entries.get(name(id, 1)), entries.get(name(id, 2))))
                .filter(secret -> !secret.key().isEmpty())
                .orElse(null);
    }

    private void deleteEntries(String connection) {
        IntStream.range(0, PARTS.size())
                .forEach(i -> call(entries -> {
                    entries.delete(name(connection, i));
                    return true;
                }));
    }

    private static String name(String connection, int part) {
        return "Tidemark " + connection + " " + PARTS.get(part);
    }

    private <T> Optional<T> call(Function<SecretEntries, T> request) {
        return useSystem ? callSystem(request) : Optional.empty();
    }

    private static synchronized <T> Optional<T> callSystem(Function<SecretEntries, T> request) {
        try {
            return (SystemUtils.IS_OS_LINUX ? LibSecretEntries.ifUnlocked() : CredentialStoreEntries.ifAvailable())
                    .map(request);
        } catch (RuntimeException | Error e) {
            // A locked keychain or a missing library gives an Error, and its message may quote a secret.
            LoggerFactory.getLogger(Keychain.class)
                    .info("The keychain failed with {}", e.getClass().getName());
            return Optional.empty();
        }
    }
}
