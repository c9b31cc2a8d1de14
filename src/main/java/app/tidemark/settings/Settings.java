package app.tidemark.settings;

import app.tidemark.storage.TableRef;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the window remembers.
 *
 * @param tables the sidebar's tables, as paths
 * @param selected the table that was on screen, or ""
 * @param language a language's tag, or "" to follow the system
 * @param keys for a table's path, the ids of the key columns that the user chose
 * @param views by a table's path
 */
public record Settings(
        List<String> tables,
        String selected,
        Window window,
        boolean dark,
        Map<String, List<String>> keys,
        String language,
        double zoom,
        Map<String, SavedView> views) {
    public static final Settings DEFAULT =
            new Settings(List.of(), "", new Window(1360, 840, false), false, Map.of(), "", 1, Map.of());

    public record Window(double width, double height, boolean maximized) {}

    public Settings withTables(List<String> value) {
        return new Settings(List.copyOf(value), selected, window, dark, keys, language, zoom, views);
    }

    public Settings withSelected(String value) {
        return new Settings(tables, value, window, dark, keys, language, zoom, views);
    }

    public Settings withWindow(Window value) {
        return new Settings(tables, selected, value, dark, keys, language, zoom, views);
    }

    public Settings withDark(boolean value) {
        return new Settings(tables, selected, window, value, keys, language, zoom, views);
    }

    public Settings withLanguage(String value) {
        return new Settings(tables, selected, window, dark, keys, value, zoom, views);
    }

    public Settings withZoom(double value) {
        return new Settings(tables, selected, window, dark, keys, language, value, views);
    }

    /** Sets a table's key columns. An empty list removes the key. */
    public Settings withKey(TableRef table, List<String> columnIds) {
        Map<String, List<String>> changed = new TreeMap<>(keys);
        if (columnIds.isEmpty()) {
            changed.remove(table.toString());
        } else {
            changed.put(table.toString(), List.copyOf(columnIds));
        }
        return new Settings(tables, selected, window, dark, changed, language, zoom, views);
    }

    public List<String> keyOf(TableRef table) {
        return keys.getOrDefault(table.toString(), List.of());
    }

    /** A view that is the default one is not kept. */
    public Settings withView(TableRef table, SavedView view) {
        Map<String, SavedView> changed = new TreeMap<>(views);
        changed.put(table.toString(), view);
        changed.remove(table.toString(), SavedView.defaults(view.tableId(), List.of()));
        return new Settings(tables, selected, window, dark, keys, language, zoom, changed);
    }

    public SavedView viewOf(TableRef table, String tableId) {
        SavedView saved = views.get(table.toString());
        return saved != null && saved.tableId().equals(tableId)
                ? saved
                : SavedView.defaults(tableId, saved == null ? List.of() : saved.ignored());
    }
}
