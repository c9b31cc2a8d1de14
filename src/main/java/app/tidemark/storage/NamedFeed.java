package app.tidemark.storage;

/** Something that has a change feed and can be opened by its name: a Delta table, or a connection to another source. */
public interface NamedFeed {
    String name();
}
