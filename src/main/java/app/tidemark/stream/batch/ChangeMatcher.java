package app.tidemark.stream.batch;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.view.ChangePredicate;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies a filter to changes, and compiles it again only when it or the schema changes. For one thread. */
public final class ChangeMatcher {
    private final SparkEngine engine;
    private List<Object> compiledFor = List.of();
    private @Nullable ChangePredicate compiled;

    public ChangeMatcher(SparkEngine engine) {
        this.engine = engine;
    }

    /** Returns a function that gives those lines of a change, as a view shows it, that pass the filter. */
    public Function<StoredChange, List<StoredChange>> compile(ViewKind view, ChangeFilter filter, Schema schema) {
        if (!compiledFor.equals(List.of(filter, schema, engine.settings()))) {
            compiled = new ChangePredicate(filter, schema, engine, new Cancellation());
            compiledFor = List.of(filter, schema, engine.settings());
        }
        ChangePredicate predicate = requireNonNull(compiled);
        return change -> predicate.matching(change, view);
    }
}
