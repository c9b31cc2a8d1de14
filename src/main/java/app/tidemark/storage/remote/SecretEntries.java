package app.tidemark.storage.remote;

/** Named texts in the system's keychain. A failure may be any {@link RuntimeException} or {@link Error}. */
interface SecretEntries {
    /** Returns whether the text was stored. */
    boolean put(String name, String text);

    /** Empty if there is no such entry. */
    String get(String name);

    void delete(String name);
}
