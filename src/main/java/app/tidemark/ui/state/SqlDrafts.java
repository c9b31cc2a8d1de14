package app.tidemark.ui.state;

import app.tidemark.storage.TableRef;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The editor text and history of the SQL tabs. They are never saved, since a statement may contain a password. */
public final class SqlDrafts {
    private static final int MAX_HISTORY = 50;

    private final Map<TableRef, String> texts = new HashMap<>();
    private final Deque<String> history = new ArrayDeque<>();

    public Optional<String> get(TableRef table) {
        return Optional.ofNullable(texts.get(table));
    }

    public void put(TableRef table, String text) {
        texts.put(table, text);
    }

    public void addToHistory(String script) {
        history.remove(script);
        history.addFirst(script);
        if (history.size() > MAX_HISTORY) {
            history.removeLast();
        }
    }

    /** The newest first. */
    public List<String> history() {
        return List.copyOf(history);
    }
}
