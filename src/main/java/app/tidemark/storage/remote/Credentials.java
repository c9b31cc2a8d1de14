package app.tidemark.storage.remote;

/** A connection with its secret. It never signs in from the environment, since those values have been filled in. */
public record Credentials(Connection connection, Secret secret) {}
