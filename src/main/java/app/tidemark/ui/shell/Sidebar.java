package app.tidemark.ui.shell;

import app.tidemark.log.TableGlance;
import app.tidemark.model.Place;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.storage.remote.RemotePath;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The list of tables, grouped by folder, then the other sources, and the playground last. */
final class Sidebar extends VBox {
    private final Workspace workspace;
    private final TextField find = Ui.named(new TextField(), "find-table");
    private final ListView<Place> list = Ui.styled(Ui.growing(Ui.named(new ListView<>(), "tables")), "tables");
    private final Consumer<SourceConnection> edit;
    private boolean syncing;

    Sidebar(Workspace workspace, WindowActions actions) {
        edit = actions.edit();
        this.workspace = workspace;
        getStyleClass().add("sidebar");
        Button openButton = Ui.styled(Ui.button("open", Text.of("open.button"), actions.open()), Styles.ACCENT);
        openButton.setMaxWidth(Double.MAX_VALUE);
        find.setPromptText(Text.of("sidebar.find"));
        find.setAccessibleText(find.getPromptText());
        list.setAccessibleText(Text.of("sidebar.tables"));
        list.setCellFactory(view -> new TableCellView());
        list.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.DELETE || (event.isMetaDown() && event.getCode() == KeyCode.BACK_SPACE)) {
                workspace.selected().get().ifPresent(table -> workspace.remove(table::equals));
            }
        });
        TableOpener opener = workspace.opener();
        Label searching = Ui.label("", "fact-name");
        searching.textProperty().bind(opener.searching());
        searching.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        Button cancel = Ui.iconButton("cancel-search", Text.of("search.cancel"), Feather.X, opener::cancel);
        HBox search = Ui.named(Ui.row("buttons", searching, Ui.spacer(), cancel), "searching");
        Listeners.watch(() -> Ui.show(search, !opener.searching().get().isEmpty()), opener.searching());
        Button learn = Ui.button("lessons", Text.of("lesson.title"), Feather.BOOK_OPEN, actions.lessons());
        learn.setMaxWidth(Double.MAX_VALUE);
        getChildren().addAll(openButton, find, search, list, learn);
        list.getSelectionModel().selectedItemProperty().addListener((item, before, place) -> {
            if (!syncing && place instanceof TableLocation table) {
                workspace.selected().set(Optional.of(table));
            } else if (!syncing && place instanceof SourceConnection source) {
                workspace.sources().selected().set(Optional.of(source));
            }
        });
        workspace.tables().subscribe(this::fill);
        workspace.statuses().byTable().subscribe(list::refresh);
        workspace.sources().all().subscribe(this::fill);
        Listeners.watch(
                this::fill,
                find.textProperty(),
                workspace.selected(),
                workspace.sources().selected());
    }

    private void fill() {
        String wanted = find.getText().strip().toLowerCase(Locale.ROOT);
        List<Place> shown = new ArrayList<>();
        workspace.tables().stream()
                .filter(table -> (group(table) + "/" + table.name())
                        .toLowerCase(Locale.ROOT)
                        .contains(wanted))
                .forEach(shown::add);
        workspace.sources().all().stream()
                .filter(source -> source.name().toLowerCase(Locale.ROOT).contains(wanted))
                .forEach(shown::add);
        shown.add(workspace.playground());
        syncing = true;
        if (!shown.equals(list.getItems())) {
            list.getItems().setAll(shown);
        }
        Optional<Place> selected = workspace.selected().get().map(Place.class::cast);
        int index = selected.or(workspace.sources().selected()::get)
                .map(shown::indexOf)
                .orElse(-1);
        if (index != list.getSelectionModel().getSelectedIndex()) {
            list.getSelectionModel().clearAndSelect(index);
            if (index >= 0 && list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
                flow.scrollTo(index);
            }
        }
        syncing = false;
    }

    private static boolean inSameFolder(Place place, TableLocation table) {
        return place instanceof TableLocation other
                && Objects.equals(other.path().getParent(), table.path().getParent());
    }

    private static String group(TableLocation table) {
        if (table.path() instanceof RemotePath remote) {
            List<String> above = remote.address().resolve("..").names();
            return remote.address().authority().replaceFirst("\\.dfs\\..*", "")
                    + (above.isEmpty() ? "" : " / " + above.get(above.size() - 1));
        }
        return Optional.ofNullable(table.path().getParent())
                .map(folder -> new TableLocation(folder).name())
                .orElse("");
    }

    private final class TableCellView extends ListCell<Place> {
        TableCellView() {
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Place place, boolean empty) {
            super.updateItem(place, empty);
            setContextMenu(null);
            Ui.hint(this, "");
            if (place instanceof TableLocation table) {
                show(table);
            } else if (place instanceof SourceConnection source) {
                show(source);
            } else {
                setGraphic(null);
            }
        }

        private VBox entry(String name, String state) {
            setAccessibleText(name + ", " + state);
            return new VBox(
                    Ui.row("table-entry", Ui.label(name, "table-name"), Ui.spacer(), Ui.fixed(state, "table-state")));
        }

        private static Label title(String words, @Nullable Feather icon) {
            Label title = Ui.label(words.toUpperCase(Locale.getDefault()), "group-title");
            title.setGraphic(icon == null ? null : new FontIcon(icon));
            return title;
        }

        private Optional<Place> above(Place place) {
            int index = list.getItems().indexOf(place);
            return index > 0 ? Optional.of(list.getItems().get(index - 1)) : Optional.empty();
        }

        private void show(SourceConnection source) {
            VBox box = entry(
                    source.name(), Text.hasSource(source.kind()) ? Text.of(source.kind() + ".brief") : source.kind());
            if (above(source).filter(SourceConnection.class::isInstance).isEmpty()) {
                box.getChildren().add(0, title(Text.of("sidebar.sources"), Feather.RADIO));
            }
            setGraphic(box);
            Ui.hint(this, source.server() + " · " + source.feed());
            setContextMenu(new ContextMenu(Ui.item(Text.of("source.edit"), () -> edit.accept(source))));
        }

        private void show(TableLocation table) {
            boolean playground = table.equals(workspace.playground());
            VBox box = entry(playground ? Text.of("playground.name") : table.name(), state(table, playground));
            if (playground
                    || above(table).filter(other -> inSameFolder(other, table)).isEmpty()) {
                String heading = playground ? Text.of("sidebar.learn") : group(table);
                box.getChildren().add(0, title(heading, table.isRemote() ? Feather.CLOUD : null));
            }
            setGraphic(box);
            if (!playground) {
                Ui.hint(this, table.toString());
                Runnable removeGroup = () -> workspace.remove(other -> inSameFolder(other, table));
                setContextMenu(new ContextMenu(
                        Ui.item(Text.of("sidebar.copyPath"), () -> Ui.copy(table.toString())),
                        Ui.item(Text.of("sidebar.remove"), () -> workspace.remove(table::equals)),
                        Ui.item(Text.of("sidebar.removeGroup", group(table)), removeGroup)));
            }
        }

        private String state(TableLocation table, boolean playground) {
            Optional<TableGlance.Status> status = workspace.statuses().byTable().getOrDefault(table, Optional.empty());
            if (status.isEmpty()) {
                return playground || !workspace.statuses().byTable().containsKey(table)
                        ? ""
                        : Text.of("sidebar.unreadable");
            }
            return Text.of(
                    status.get().feedOn() ? "version.brief" : "sidebar.feedOff",
                    status.get().version());
        }
    }
}
