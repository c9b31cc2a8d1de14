package app.tidemark.stream.batch;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.view.LineFilter;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Effect;
import app.tidemark.model.Filter;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Applies a filter to changes, and compiles it again only when it or the schema changes. For one thread. */
public final class ChangeMatcher {
    private final Engine engine;
    private List<Object> compiledFor = List.of();
    private Predicate<StoredChange> compiled = change -> true;

    public ChangeMatcher(Engine engine) {
        this.engine = engine;
    }

    /** Returns a function that gives those lines of a change, as a view shows it, that pass the filter. */
    public Function<StoredChange, List<StoredChange>> compile(ViewKind view, Filter filter, Schema schema) {
        if (!compiledFor.equals(List.of(filter, schema, engine.settings()))) {
            compiled = new LineFilter(filter, schema, engine, new Cancellation());
            compiledFor = List.of(filter, schema, engine.settings());
        }
        return change -> inView(change, view).stream().filter(compiled).toList();
    }

    private static List<StoredChange> inView(StoredChange change, ViewKind view) {
        if (view != ViewKind.RAW) {
            return List.of(change);
        }
        return Stream.of(change.before(), change.after())
                .filter(Objects::nonNull)
                .map(row -> new StoredChange(
                        ViewKind.RAW,
                        Effect.of(row.kind()),
                        change.version(),
                        row.kind().isAfter() ? null : row,
                        row.kind().isAfter() ? row : null,
                        List.of()))
                .toList();
    }
}
