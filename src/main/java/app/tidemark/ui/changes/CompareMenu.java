package app.tidemark.ui.changes;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionSpec;
import app.tidemark.parse.PathParser;
import app.tidemark.parse.VersionSpecParser;
import app.tidemark.storage.TableLocator;
import app.tidemark.storage.TableRef;
import app.tidemark.ui.control.FormGrid;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.PathField;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;

/** Offers the likely comparisons at one click, and any other in a dialog. */
record CompareMenu(UiContext context, TableModel table, ChangesModel model) {
    private static final int MAX_TABLES = 12;

    Node button() {
        MenuButton button = Nodes.fixedWidth(Nodes.withId(Nodes.menuButton(Text.of("compare.button")), "compare"));
        Nodes.setTooltip(button, Text.of("compare.button.hint"));
        button.getItems().add(new MenuItem());
        button.setOnShowing(event -> button.getItems().setAll(items()));
        return button;
    }

    private List<MenuItem> items() {
        List<MenuItem> items = new ArrayList<>();
        VersionRange range = model.versions().range().get();
        long older = Math.max(0, range.from() - 1);
        if (older < range.to()) {
            Subject ends = new Subject.Diff(
                    new VersionSpec.Version(older), Optional.empty(), new VersionSpec.Version(range.to()));
            items.add(
                    Nodes.menuItem("compare-ends", Text.of("compare.ends", older, range.to()), () -> model.show(ends)));
        }
        List<TableRef> others = context.listedTables().stream()
                .filter(other -> !other.equals(table.location()))
                // A mirror or a copy is usually named after its source.
                .sorted(Comparator.comparing(
                        other -> !other.name().contains(table.location().name())))
                .limit(MAX_TABLES)
                .toList();
        for (TableRef other : others) {
            boolean ambiguous = Stream.concat(others.stream(), Stream.of(table.location()))
                    .anyMatch(next -> !next.equals(other) && next.name().equals(other.name()));
            items.add(Nodes.menuItem(
                    "compare-table",
                    Text.of("compare.table", ambiguous ? Formatters.path(other.path()) : other.name()),
                    () -> model.show(new Subject.Diff(VersionSpec.LATEST, Optional.of(other), VersionSpec.LATEST))));
        }
        items.add(Nodes.menuItem("compare-other", Text.of("compare.other"), this::ask));
        return items;
    }

    private void ask() {
        TextField older = versionField("compare-old");
        TextField newer = versionField("compare-new");
        PathField path = PathField.forFolder("compare-path", Text.of("compare.sameTable"));
        FormGrid form = new FormGrid();
        form.add(Text.of("compare.old", table.location().name()), older);
        form.add(Text.of("compare.path"), path);
        form.add(Text.of("compare.new"), newer);
        context.dialogs()
                .askAndRun(
                        Text.of("compare.button"),
                        Nodes.column("form", Nodes.muted(Text.of("compare.button.hint")), form),
                        Text.of("compare.button"),
                        () -> resolver(parse(older), path.text().get(), parse(newer)),
                        model::show);
    }

    private Function<Cancellation, Subject> resolver(VersionSpec older, String typed, VersionSpec newer) {
        return cancellation -> {
            Optional<TableRef> other = Optional.of(typed)
                    .filter(text -> !text.isBlank())
                    .map(text -> TableLocator.require(
                            PathParser.toOpen(text, context.services().connections(), cancellation)));
            // A version that does not exist is refused while the dialog still has what was typed.
            table.log().snapshot(older, cancellation);
            other.map(TableLog::new).orElse(table.log()).snapshot(newer, cancellation);
            return new Subject.Diff(older, other, newer);
        };
    }

    private static TextField versionField(String id) {
        TextField field = Nodes.withId(new TextField(), id);
        field.setPromptText(Text.of("position.latest"));
        Nodes.setTooltip(field, Text.of("range.to.hint"));
        return field;
    }

    private static VersionSpec parse(TextField field) {
        return field.getText().isBlank()
                ? VersionSpec.LATEST
                : VersionSpecParser.inLocalTime().parse(field.getText());
    }
}
