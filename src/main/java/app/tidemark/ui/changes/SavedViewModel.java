package app.tidemark.ui.changes;

import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.settings.SavedView;
import app.tidemark.storage.TableRef;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.filter.FilterModel;
import app.tidemark.ui.state.UiContext;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;

/** Gives a table the range, view, filter and sort that it had last time, and saves each change of them. */
final class SavedViewModel {
    private final UiContext context;
    private final RangeModel versions;
    private final FilterModel filters;
    private final ObjectProperty<Optional<ChangeQuery.Sort>> sort;
    private final ObservableValue<Subject> subject;
    private boolean restoring;

    SavedViewModel(
            UiContext context,
            RangeModel versions,
            FilterModel filters,
            ObjectProperty<Optional<ChangeQuery.Sort>> sort,
            ObservableValue<Subject> subject) {
        this.context = context;
        this.versions = versions;
        this.filters = filters;
        this.sort = sort;
        this.subject = subject;
        restoreFilter();
        versions.restore(saved());

        Listeners.onChange(
                this::save,
                versions.range(),
                versions.following(),
                versions.chosen(),
                filters.view(),
                filters.filter(),
                sort,
                subject);
    }

    private SavedView saved() {
        Timeline timeline = versions.timeline();
        return context.settings()
                .get()
                .viewOf(timeline.location(), timeline.table().id());
    }

    /** Restores everything but the range. */
    void restoreFilter() {
        SavedView saved = saved();
        restoring = true;
        filters.view().set(saved.view());
        filters.set(saved.filter(), saved.typed());
        sort.set(saved.sort());
        restoring = false;
    }

    private void save() {
        SavedView last = saved();
        SavedView now = subject.getValue().equals(Subject.RANGE) ? current(last) : withIgnoredOnly(last);
        TableRef table = versions.timeline().location();
        if (!restoring && !now.equals(last)) {
            context.settings().update(settings -> settings.withView(table, now));
        }
    }

    /** The saved range stays until another is chosen, since it may still be waiting for the older commits. */
    private SavedView current(SavedView last) {
        VersionRange range = versions.range().get();
        ChangeFilter filter = filters.filter().get();
        boolean chosen = versions.chosen().get();
        return new SavedView(
                last.tableId(),
                chosen ? range.from() : last.from(),
                !chosen ? last.to() : versions.following().get() ? SavedView.UNSET : range.to(),
                filters.view().get(),
                filters.typed().get(),
                filter.changedColumn(),
                filter.hidden().stream().sorted().toList(),
                filter.ignored().stream().sorted().toList(),
                sort.get().map(ChangeQuery.Sort::column).orElse(""),
                sort.get().map(ChangeQuery.Sort::descending).orElse(false));
    }

    /** A row or a comparison has a filter of its own, but the ignored columns belong to the table. */
    private SavedView withIgnoredOnly(SavedView last) {
        ChangeFilter filter = last.filter().withIgnored(filters.filter().get().ignored());
        return new SavedView(
                last.tableId(),
                last.from(),
                last.to(),
                last.view(),
                last.typed(),
                filter.changedColumn(),
                filter.hidden().stream().sorted().toList(),
                filter.ignored().stream().sorted().toList(),
                last.sortColumn(),
                last.descending());
    }
}
