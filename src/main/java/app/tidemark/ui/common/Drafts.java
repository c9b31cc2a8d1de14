package app.tidemark.ui.common;

import app.tidemark.model.TableLocation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The editor text and history of the SQL tabs. They are never saved, since a statement may contain a password. */
public final class Drafts {
    private static final int HISTORY = 50;

    private final Map<TableLocation, String> texts = new HashMap<>();
    private final Deque<String> history = new ArrayDeque<>();

    public Optional<String> of(TableLocation table) {
        return Optional.ofNullable(texts.get(table));
    }

    public void keep(TableLocation table, String text) {
        texts.put(table, text);
    }

    public void ran(String script) {
        history.remove(script);
        history.addFirst(script);
        if (history.size() > HISTORY) {
            history.removeLast();
        }
    }

    /** The newest first. */
    public List<String> history() {
        return List.copyOf(history);
    }
}
