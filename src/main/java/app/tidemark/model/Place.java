package app.tidemark.model;

/** Something that has a change feed and can be opened by its name: a Delta table, or a connection to another source. */
public interface Place {
    String name();
}
