package app.tidemark.changes.view;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Filter;
import app.tidemark.model.Schema;
import app.tidemark.model.ValueText;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tests whether a change passes a {@link Filter}. Not thread-safe. */
public final class LineFilter implements Predicate<StoredChange> {
    private final Filter filter;
    private final @Nullable Condition condition;
    private final ValueText text = new ValueText(ZoneId.systemDefault());
    private final String needle;

    public LineFilter(Filter filter, Schema columns, Engine engine, Cancellation cancellation) {
        this.filter = filter;
        this.needle = filter.search().toLowerCase(Locale.ROOT);
        this.condition = filter.where().isBlank()
                ? null
                : Condition.checked(engine.session(cancellation), filter.where(), columns);
    }

    /** Ignores {@link Filter#hidden()}, so that the caller can count the hidden changes of each kind. */
    @Override
    public boolean test(StoredChange change) {
        return (filter.changedColumn().isEmpty()
                        || change.changed().stream()
                                .anyMatch(column -> column.id().equals(filter.changedColumn())))
                && (needle.isEmpty() || change.anyRow(this::contains))
                && (condition == null || change.anyRow(condition));
    }

    private boolean contains(StoredRow row) {
        for (int i = 0; i < row.schema().size(); i++) {
            Object value = row.get(i);
            if ((value instanceof String plain ? plain : text.of(value))
                    .toLowerCase(Locale.ROOT)
                    .contains(needle)) {
                return true;
            }
        }
        return false;
    }
}
