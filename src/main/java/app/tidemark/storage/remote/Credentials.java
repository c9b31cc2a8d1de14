package app.tidemark.storage.remote;

/** A connection with all that it takes to sign in. Its way of signing in is never the environment, which has been read. */
public record Credentials(Connection connection, Secret secret) {}
