package app.tidemark.storage.remote;

import app.tidemark.storage.remote.Connection.SignIn;
import app.tidemark.text.UserInput;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The process's environment variables, from which a connection may take its credentials. */
public record Environment(Map<String, String> variables) {
    /** The value of the first of some variables that is set, or "". */
    public String get(String... names) {
        return Stream.of(names)
                .map(name -> UserInput.clean(variables.getOrDefault(name, "")))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    public boolean hasAny(String... names) {
        return !get(names).isEmpty();
    }

    /** A connection for a bucket that no saved one covers, if any variable of its kind of store is set. */
    Optional<Connection> connectionTo(Address address) {
        String root = address.resolve("/").toString();
        String name = address.store().variablesLabel();
        return address.store().isConfiguredIn(this)
                ? Optional.of(new Connection(root, name, root, "", "", false, SignIn.ENVIRONMENT, "", "", false))
                : Optional.empty();
    }
}
