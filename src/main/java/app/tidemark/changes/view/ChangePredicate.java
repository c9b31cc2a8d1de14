package app.tidemark.changes.view;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.ValueFormatter;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tests whether a change passes a {@link ChangeFilter}. Not thread-safe. */
public final class ChangePredicate implements Predicate<StoredChange> {
    private final ChangeFilter filter;
    private final @Nullable WherePredicate condition;
    private final ValueFormatter text;
    private final String searchText;

    public ChangePredicate(ChangeFilter filter, Schema columns, SparkEngine engine, Cancellation cancellation) {
        this(
                filter,
                filter.where().isBlank()
                        ? null
                        : WherePredicate.of(engine.whereClause(filter.where(), columns), engine, cancellation),
                ZoneId.systemDefault());
    }

    /** @param zone the one in which times are shown, and so searched */
    public ChangePredicate(ChangeFilter filter, @Nullable WherePredicate condition, ZoneId zone) {
        this.filter = filter;
        this.searchText = filter.search().toLowerCase(Locale.ROOT);
        this.condition = condition;
        this.text = new ValueFormatter(zone);
    }

    ChangeFilter filter() {
        return filter;
    }

    /** Ignores {@link ChangeFilter#hidden()}, so that the caller can count the hidden changes of each kind. */
    @Override
    public boolean test(StoredChange change) {
        String wanted = filter.changedColumn();
        return (wanted.isEmpty() || change.changed().stream().map(Field::id).anyMatch(wanted::equals))
                && (searchText.isEmpty() || change.anyRow(this::contains))
                && (condition == null || change.anyRow(condition));
    }

    private boolean contains(StoredRow row) {
        for (int i = 0; i < row.schema().size(); i++) {
            Object value = row.get(i);
            String shown = value instanceof String plain ? plain : text.format(value);
            if (shown.toLowerCase(Locale.ROOT).contains(searchText)) {
                return true;
            }
        }
        return false;
    }
}
