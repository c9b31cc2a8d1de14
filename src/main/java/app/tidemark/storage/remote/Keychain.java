package app.tidemark.storage.remote;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps secrets in the system's keychain, or where there is none, until the process ends. */
public final class Keychain {
    private final boolean system;
    private final Map<String, Secret> held = new ConcurrentHashMap<>();

    private Keychain(boolean system) {
        this.system = system;
    }

    /** The keychain is not touched until a secret is wanted. */
    public static Keychain ofSystem() {
        return new Keychain(true);
    }

    public static Keychain none() {
        return new Keychain(false);
    }

    /** Returns whether it will outlast the process. */
    public boolean put(String connection, Secret secret) {
        held.put(connection, secret);
        return system && SystemKeychain.put(connection, secret);
    }

    public Optional<Secret> get(String connection) {
        return Optional.ofNullable(held.computeIfAbsent(
                connection, id -> system ? SystemKeychain.get(id).orElse(null) : null));
    }

    public void remove(String connection) {
        held.remove(connection);
        if (system) {
            SystemKeychain.erase(connection);
        }
    }
}
