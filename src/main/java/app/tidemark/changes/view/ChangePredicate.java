package app.tidemark.changes.view;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.ValueFormatter;
import app.tidemark.model.ViewKind;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tests whether a change passes a {@link ChangeFilter}. Not thread-safe. */
public final class ChangePredicate {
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

    /**
     * The lines that a change gives in a view, and that match. Lines of {@link ChangeFilter#hidden()} kinds are included, so
     * that the caller can count them.
     *
     * @param read may be paired although the view is raw
     */
    public List<StoredChange> matching(StoredChange read, ViewKind view) {
        StoredChange change = read.ignoring(filter.ignored());
        String wanted = filter.changedColumn();
        if (!wanted.isEmpty() && change.changed().stream().map(Field::id).noneMatch(wanted::equals)) {
            return List.of();
        }
        boolean hiddenAsPair = change.effect() == ChangeOperation.UNCHANGED && filter.hidesUnchanged();
        if (view != ViewKind.RAW || change.view() == ViewKind.RAW || hiddenAsPair) {
            return hasText(change) && meetsCondition(change) ? List.of(change) : List.of();
        }
        boolean asPair = condition != null && condition.namesImages();
        return change.rows()
                .map(StoredChange::ofRow)
                .filter(row -> hasText(row) && meetsCondition(asPair ? change : row))
                .toList();
    }

    private boolean hasText(StoredChange change) {
        return searchText.isEmpty() || change.anyRow(this::contains);
    }

    private boolean meetsCondition(StoredChange change) {
        return condition == null || condition.test(change);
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
