package app.tidemark.ui.grid;

import app.tidemark.error.TidemarkException;
import app.tidemark.model.Line;
import app.tidemark.model.PagedLines;
import app.tidemark.ui.task.LatestTaskRunner;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableIntegerValue;
import org.jspecify.annotations.Nullable;

/** Caches a few pages of a list, and fetches other pages in the background when a row needs them. */
final class PageCache {
    private static final int PAGE_SIZE = 32;
    private static final int MAX_PAGES = 8;
    private static final int RECENT_PAGES = 3;

    private final LatestTaskRunner runner;
    private final Consumer<TidemarkException> failed;
    private final IntegerProperty revision = new SimpleIntegerProperty();
    private final Map<Integer, List<Line>> loaded = new LinkedHashMap<>(MAX_PAGES * 2, 0.75f, true);
    private final Deque<Integer> requested = new ArrayDeque<>();
    private @Nullable PagedLines lines;
    private int offset;

    PageCache(LatestTaskRunner runner, Consumer<TidemarkException> failed) {
        this.runner = runner;
        this.failed = failed;
    }

    /** Changes whenever the line at any index may have changed. */
    ObservableIntegerValue revision() {
        return revision;
    }

    Optional<PagedLines> lines() {
        return Optional.ofNullable(lines);
    }

    void cancelFetch() {
        runner.cancel();
        revision.set(revision.get() + 1);
    }

    void clear() {
        runner.cancel();
        swap(null, Map.of());
    }

    /** Switches to another list only after fetching the pages around an index, so that the grid never flickers. */
    void switchTo(PagedLines next, long around, Runnable changed) {
        int first = (int) (Math.max(0, Math.min(around, next.size() - PAGE_SIZE)) / PAGE_SIZE);
        List<Integer> numbers = first == 0 ? List.of(0, 1) : List.of(first - 1, first, first + 1);
        runner.start(
                cancellation -> fetch(next, numbers),
                pages -> {
                    swap(next, pages);
                    changed.run();
                    fetchRequested();
                },
                failed);
    }

    /** Runs an action once the pages of a screenful are in memory, or at once if others are being fetched. */
    void whenFetched(int line, Runnable action) {
        PagedLines source = lines;
        if (source == null || runner.busy().get()) {
            action.run();
            return;
        }
        runner.start(
                cancellation -> fetch(source, List.of(line / PAGE_SIZE, line / PAGE_SIZE + 1)),
                pages -> {
                    loaded.putAll(pages);
                    action.run();
                    store(pages);
                },
                failed);
    }

    private void swap(@Nullable PagedLines next, Map<Integer, List<Line>> pages) {
        lines = next;
        requested.clear();
        loaded.clear();
        loaded.putAll(pages);
        revision.set(revision.get() + 1);
    }

    /** Makes the table view's indexes count from another line. */
    void setOffset(int line) {
        offset = line;
        revision.set(revision.get() + 1);
    }

    /** Converts an index of the table view to an index in the whole list. */
    int listIndexOf(int index) {
        return index < 0 ? index : offset + index;
    }

    /** The line at an index of the table view, or null until its page is loaded. */
    @Nullable
    Line lineAt(int row) {
        int index = listIndexOf(row);
        if (lines == null || index < 0 || index >= lines.size()) {
            return null;
        }
        List<Line> page = loaded.get(index / PAGE_SIZE);
        if (page != null) {
            return page.get(index % PAGE_SIZE);
        }
        // While the scroll bar is dragged, only the pages that were asked for last are still worth fetching.
        requested.remove(index / PAGE_SIZE);
        requested.addLast(index / PAGE_SIZE);
        if (requested.size() > MAX_PAGES / 2) {
            requested.removeFirst();
        }
        fetchRequested();
        return null;
    }

    /** The pages that were used last. */
    List<Line> recentLines() {
        return loaded.values().stream()
                .skip(Math.max(0, loaded.size() - RECENT_PAGES))
                .flatMap(List::stream)
                .toList();
    }

    private void fetchRequested() {
        PagedLines source = lines;
        requested.removeIf(loaded::containsKey);
        if (source == null || requested.isEmpty() || runner.busy().get()) {
            return;
        }
        List<Integer> numbers = List.copyOf(requested);
        requested.clear();
        runner.start(cancellation -> fetch(source, numbers), this::store, failed);
    }

    private void store(Map<Integer, List<Line>> pages) {
        loaded.putAll(pages);
        List.copyOf(loaded.keySet())
                .subList(0, Math.max(0, loaded.size() - MAX_PAGES))
                .forEach(loaded::remove);
        revision.set(revision.get() + 1);
        fetchRequested();
    }

    private static Map<Integer, List<Line>> fetch(PagedLines source, List<Integer> numbers) {
        return numbers.stream()
                .collect(Collectors.toMap(
                        number -> number, number -> source.slice((long) number * PAGE_SIZE, PAGE_SIZE)));
    }
}
