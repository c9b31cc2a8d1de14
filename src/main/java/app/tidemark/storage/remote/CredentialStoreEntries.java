package app.tidemark.storage.remote;

import com.microsoft.credentialstorage.SecretStore;
import com.microsoft.credentialstorage.StorageProvider;
import com.microsoft.credentialstorage.model.StoredCredential;
import java.util.Optional;

/** The keychain of Windows or macOS. Its library is a signed jar, which is slow to load, so only this class names it. */
record CredentialStoreEntries(SecretStore<StoredCredential> store) implements SecretEntries {
    static Optional<SecretEntries> ifAvailable() {
        return Optional.ofNullable(StorageProvider.getCredentialStorage(true, StorageProvider.SecureOption.REQUIRED))
                .map(CredentialStoreEntries::new);
    }

    @Override
    public boolean put(String name, String text) {
        return store.add(name, new StoredCredential("Tidemark", text.toCharArray()));
    }

    @Override
    public String get(String name) {
        StoredCredential found = store.get(name);
        return found == null ? "" : new String(found.getPassword());
    }

    @Override
    public void delete(String name) {
        store.delete(name);
    }
}
