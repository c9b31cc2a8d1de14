package app.tidemark.storage.remote;

/** A connection with its secret. Any values from the environment have already been filled in. */
public record Credentials(Connection connection, Secret secret) {}
