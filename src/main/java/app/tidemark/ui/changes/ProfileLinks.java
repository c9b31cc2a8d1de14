package app.tidemark.ui.changes;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.RoutineColumns;
import app.tidemark.condition.ImageColumns;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.i18n.Text;
import app.tidemark.model.ColumnProfile;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.ValueDiff;
import app.tidemark.model.ValueFormatter;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.filter.FilterModel;
import app.tidemark.ui.grid.DiffView;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Shows what some updates did to each column, as sentences and common transitions. A click on one filters the grid.
 *
 * @param narrow runs with each click, to leave out the updates that the profiles are not about
 */
record ProfileLinks(ChangesModel model, Runnable narrow) {
    private static final int MAX_COLUMNS = 30;
    private static final int VALUE_LIMIT = 40;
    private static final double MIN_SHARE = 0.005;

    /** Columns that change in nearly every update come last, and without their transitions. */
    List<Node> of(List<ColumnProfile> profiles) {
        List<String> routine = new Schema(model.list().map(RoutineColumns::in).orElse(List.of())).ids();
        return profiles.stream()
                .sorted(Comparator.comparing(
                        profile -> routine.contains(profile.column().id())))
                .limit(MAX_COLUMNS)
                .map(profile ->
                        describe(profile, routine.contains(profile.column().id())))
                .toList();
    }

    private Node describe(ColumnProfile profile, boolean routine) {
        ValueFormatter text = Formatters.values();
        Field column = profile.column();
        Hyperlink sentence = link(profile.inWords(text), column, Optional.empty());
        VBox box = Nodes.column("column-summary", Nodes.styled(sentence, profile.nulled() > 0 ? "alarm" : "sentence"));
        if (profile.nulled() > 0 && profile.nulled() < profile.changed()) {
            Nodes.add(
                    box,
                    Nodes.styled(
                            link(
                                    Text.of("commit.nulled", profile.nulled()),
                                    column,
                                    equality(ImageColumns.AFTER, column, "", null)),
                            "transition"));
        }
        for (ColumnProfile.Transition change : routine ? List.<ColumnProfile.Transition>of() : profile.transitions()) {
            // Among many different values, the commonest are just some rows of the grid.
            if ((change.rows() > 1 && change.rows() >= MIN_SHARE * profile.changed())
                    || profile.changed() <= profile.transitions().size()) {
                ValueDiff diff = change.diff();
                String times = Text.of(change.exact() ? "commit.rowCount" : "commit.rowCountAtLeast", change.rows());
                Optional<String> condition = equality(ImageColumns.BEFORE, column, diff.path(), diff.before())
                        .flatMap(before -> equality(ImageColumns.AFTER, column, diff.path(), diff.after())
                                .map(after -> before + " AND " + after));
                Nodes.add(
                        box,
                        Nodes.styled(
                                link(DiffView.asText(List.of(diff), VALUE_LIMIT) + "  " + times, column, condition),
                                "transition"));
            }
        }
        return box;
    }

    /** Empty where a condition can't name the value, or the image. */
    private Optional<String> equality(String image, Field column, String path, @Nullable Object value) {
        Schema columns = model.list().map(ChangeList::columns).orElse(Schema.EMPTY);
        return columns.withId(column.id())
                .filter(named ->
                        ImageColumns.visibleIn(columns).contains(image) && path.matches("([A-Za-z_]\\w*\\.?)*"))
                .map(named ->
                        image + "." + SqlQuoting.identifierIfNeeded(named.name()) + (path.isEmpty() ? "" : "." + path))
                .flatMap(expression -> SqlQuoting.equality(expression, value));
    }

    private Hyperlink link(String text, Field column, Optional<String> condition) {
        Hyperlink link = ChangedColumnsPanel.link(
                text,
                () -> model.change(() -> {
                    narrow.run();
                    FilterModel filters = model.filters();
                    filters.set(filters.filter().get().cleared().withWhere(condition.orElse("")), condition.orElse(""));
                    filters.setChangedColumn(column.id());
                }));
        link.setMinHeight(Region.USE_PREF_SIZE);
        return link;
    }
}
