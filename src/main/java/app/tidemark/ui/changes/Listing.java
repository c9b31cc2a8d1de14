package app.tidemark.ui.changes;

import app.tidemark.changes.pair.KeyGuesser;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.RoutineColumns;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ColumnOrder;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.SnapshotPair;
import app.tidemark.model.ViewKind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A list, with what the screen says about it.
 *
 * @param title names the row that it follows, or the snapshots that it compares
 * @param remarks warnings that the list itself does not have
 * @param offeredKey a likely key by which an overwrite in it could be compared, or none
 * @param snapshots present for a comparison
 */
record Listing(
        ChangeList list,
        ColumnOrder order,
        String title,
        List<String> remarks,
        List<Field> offeredKey,
        Optional<SnapshotPair> snapshots) {
    /** In a filtered list of at most this many lines, the columns that changed in those very lines come first. */
    private static final int SHORT_LIST = 1_000;

    static Listing of(ChangeList list, ChangeFilter filter) {
        return new Listing(list, orderOf(list, filter), "", List.of(), List.of(), Optional.empty());
    }

    private static ColumnOrder orderOf(ChangeList list, ChangeFilter filter) {
        boolean byLines = list.view() != ViewKind.RAW
                && (list.changedColumns().isEmpty() || (!filter.where().isEmpty() && list.size() <= SHORT_LIST));
        List<String> changed = byLines
                ? list.slice(0, SHORT_LIST).stream()
                        .flatMap(line -> line instanceof Change change ? change.changed().stream() : Stream.empty())
                        .map(Field::id)
                        .distinct()
                        .toList()
                : list.changedColumns().orElse(List.of());
        List<String> routine = new Schema(RoutineColumns.in(list)).ids();
        Comparator<String> order = Comparator.comparing((String id) -> !id.equals(filter.changedColumn()))
                .thenComparing(routine::contains);
        return new ColumnOrder(
                KeyGuesser.leadingColumns(list.findings().key(), list.columns()),
                changed.stream().sorted(order).toList());
    }

    Listing about(String subject, List<String> warnings, Optional<SnapshotPair> compared) {
        return new Listing(list, order, subject, warnings, offeredKey, compared);
    }

    Listing offering(List<Field> key) {
        return new Listing(list, order, title, remarks, key, snapshots);
    }
}
