package app.tidemark.ui.shell;

import app.tidemark.i18n.Language;
import app.tidemark.i18n.Text;
import app.tidemark.ui.about.AboutDialog;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.doctor.CheckpointDoctorDialog;
import app.tidemark.ui.state.DisplayModel;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.table.ContentPane;
import app.tidemark.ui.table.TablePane;
import app.tidemark.ui.table.TableTab;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The menu bar. */
record MenuBarBuilder(UiContext context, SidebarModel sidebarModel, ContentSwitcher panes, WindowActions actions) {
    private static final boolean MAC = System.getProperty("os.name").startsWith("Mac");

    MenuBar build(Runnable editEngine, Consumer<String> chooseLanguage) {
        MenuItem about = Nodes.menuItem("menu-about", Text.of("menu.about"), () -> new AboutDialog(context).show());
        MenuBar bar = new MenuBar(
                file(editEngine),
                view(chooseLanguage),
                menu("menu.help", item("menu.log", "Shortcut+L", () -> new LogDialog(context).show()), about));
        bar.setUseSystemMenuBar(true);
        return bar;
    }

    private Menu file(Runnable editEngine) {
        Runnable doctor = () ->
                new CheckpointDoctorDialog(context, sidebarModel.selected().get());
        Consumer<TablePane> remove = pane -> sidebarModel.remove(pane.table().location()::equals);
        Runnable connect = () -> actions.connect().accept("");
        Menu file = menu(
                "menu.file",
                item("open.button", "Shortcut+O", actions.open()),
                item("menu.connections", "Shortcut+Shift+O", connect),
                item("menu.playground", "Shortcut+P", panes::showPlayground),
                item("lesson.title", "Shortcut+E", actions.lessons()),
                item("menu.doctor", "Shortcut+K", doctor),
                item("menu.engine", "Shortcut+Shift+E", editEngine),
                new SeparatorMenuItem(),
                tableItem("sidebar.remove", "Shortcut+W", remove));
        // On macOS the application's own menu has Quit.
        if (!MAC) {
            file.getItems()
                    .add(item("menu.quit", "Shortcut+Q", context.dialogs().owner()::close));
        }
        return file;
    }

    private Menu view(Consumer<String> chooseLanguage) {
        DisplayModel display = context.display();
        Menu view = menu("menu.view");
        for (TableTab screen : TableTab.values()) {
            String keys = "Shortcut+" + (view.getItems().size() + 1);
            view.getItems().add(tableItem(screen.titleKey(), keys, pane -> pane.showTab(screen)));
        }
        Runnable search = () -> panes.shown().get().ifPresent(ContentPane::focusSearch);
        Consumer<TablePane> reload = pane -> pane.table().reload();
        view.getItems()
                .addAll(
                        toggle("code.button", "Shortcut+J", display.codePanelOpen()),
                        new SeparatorMenuItem(),
                        item("menu.search", "Shortcut+F", search),
                        tableItem("menu.reload", MAC ? "Shortcut+R" : "F5", reload),
                        new SeparatorMenuItem(),
                        toggle("menu.present", "Shortcut+Shift+P", display.presenting()),
                        item("timeline.zoomIn", "Shortcut+Equals", () -> display.zoomBy(1)),
                        item("timeline.zoomOut", "Shortcut+Minus", () -> display.zoomBy(-1)),
                        item("menu.zoomReset", "Shortcut+0", () -> display.zoomTo(1)),
                        toggle("menu.dark", "Shortcut+D", display.dark()),
                        languages(chooseLanguage));
        return view;
    }

    private Menu languages(Consumer<String> chooseLanguage) {
        Map<String, String> choices = new LinkedHashMap<>(Map.of("", Text.of("language.system")));
        Stream.of(Language.values()).forEach(language -> choices.put(language.tag(), language.ownName()));
        Menu menu = menu("menu.language");
        menu.setId("menu-language");
        menu.setGraphic(new FontIcon(Feather.GLOBE));
        String chosen = context.settings().get().language();
        choices.forEach((tag, name) -> {
            CheckMenuItem item = new CheckMenuItem(name);
            item.setId("language-" + tag);
            item.setSelected(tag.equals(chosen));
            item.setOnAction(event -> {
                item.setSelected(tag.equals(chosen));
                if (!tag.equals(chosen)) {
                    chooseLanguage.accept(tag);
                }
            });
            menu.getItems().add(item);
        });
        return menu;
    }

    private static Menu menu(String key, MenuItem... items) {
        return new Menu(Text.of(key), null, items);
    }

    private static MenuItem item(String key, String keys, Runnable action) {
        MenuItem item = Nodes.menuItem(Text.of(key), action);
        item.setAccelerator(KeyCombination.keyCombination(keys));
        return item;
    }

    private static MenuItem toggle(String key, String keys, BooleanProperty state) {
        CheckMenuItem item = new CheckMenuItem(Text.of(key));
        item.setId(key.replace('.', '-'));
        item.setAccelerator(KeyCombination.keyCombination(keys));
        item.selectedProperty().bindBidirectional(state);
        return item;
    }

    private MenuItem tableItem(String key, String keys, Consumer<TablePane> action) {
        MenuItem item = item(key, keys, () -> panes.current().get().ifPresent(action));
        Listeners.watch(() -> item.setDisable(panes.current().get().isEmpty()), panes.current());
        return item;
    }
}
