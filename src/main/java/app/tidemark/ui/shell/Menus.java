package app.tidemark.ui.shell;

import app.tidemark.ui.about.AboutDialog;
import app.tidemark.model.Text;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.doctor.DoctorDialog;
import app.tidemark.ui.table.TablePane;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;

/** The menu bar. */
record Menus(Desk desk, Workspace workspace, Panes panes, BooleanProperty dark, Runnable open) {

    private static final boolean MAC = System.getProperty("os.name").startsWith("Mac");

    MenuBar build() {
        CheckMenuItem theme = new CheckMenuItem(Text.of("menu.dark"));
        theme.setId("menu-dark");
        theme.setAccelerator(KeyCombination.keyCombination("Shortcut+D"));
        theme.selectedProperty().bindBidirectional(dark);
        MenuItem about = Ui.item(Text.of("menu.about"), () -> new AboutDialog(desk).show());
        about.setId("menu-about");
        MenuBar bar = new MenuBar(
                menu(
                        "menu.file",
                        item("open.button", "Shortcut+O", open),
                        item(
                                "menu.playground",
                                "Shortcut+P",
                                () -> workspace.selected().set(Optional.of(workspace.playground()))),
                        item(
                                "menu.doctor",
                                "Shortcut+K",
                                () -> new DoctorDialog(
                                        desk, workspace.selected().get())),
                        new SeparatorMenuItem(),
                        onTable(
                                "sidebar.remove",
                                "Shortcut+W",
                                pane -> workspace.remove(pane.table().location()::equals))),
                menu(
                        "menu.view",
                        onTable("tab.changes", "Shortcut+1", pane -> pane.showScreen(0)),
                        onTable("tab.live", "Shortcut+2", pane -> pane.showScreen(1)),
                        onTable("tab.data", "Shortcut+3", pane -> pane.showScreen(2)),
                        new SeparatorMenuItem(),
                        onTable("menu.search", "Shortcut+F", TablePane::focusSearch),
                        onTable("menu.reload", MAC ? "Shortcut+R" : "F5", pane -> pane.table().reload()),
                        theme),
                menu(
                        "menu.help",
                        item("menu.log", "Shortcut+L", () -> new LogDialog(desk).show()),
                        about));
        // On macOS the application's own menu has Quit.
        if (!MAC) {
            bar.getMenus().get(0).getItems().add(item("menu.quit", "Shortcut+Q", desk.dialogs().owner()::close));
        }
        bar.setUseSystemMenuBar(true);
        return bar;
    }

    private static Menu menu(String key, MenuItem... items) {
        return new Menu(Text.of(key), null, items);
    }

    private static MenuItem item(String key, String keys, Runnable action) {
        MenuItem item = Ui.item(Text.of(key), action);
        item.setAccelerator(KeyCombination.keyCombination(keys));
        return item;
    }

    private MenuItem onTable(String key, String keys, Consumer<TablePane> action) {
        MenuItem item = item(key, keys, () -> panes.current().get().ifPresent(action));
        Ui.watch(() -> item.setDisable(panes.current().get().isEmpty()), panes.current());
        return item;
    }
}
