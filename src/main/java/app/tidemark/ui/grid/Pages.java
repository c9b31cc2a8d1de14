package app.tidemark.ui.grid;

import app.tidemark.model.Line;
import app.tidemark.model.Lines;
import app.tidemark.model.Problem;
import app.tidemark.ui.common.Lane;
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
final class Pages {
    private static final int PAGE = 32;
    private static final int KEPT = 8;
    private static final int IN_VIEW = 3;

    private final Lane runner;
    private final Consumer<Problem> failed;
    private final IntegerProperty revision = new SimpleIntegerProperty();
    private final Map<Integer, List<Line>> loaded = new LinkedHashMap<>(KEPT * 2, 0.75f, true);
    private final Deque<Integer> wanted = new ArrayDeque<>();
    private @Nullable Lines lines;
    private int first;

    Pages(Lane runner, Consumer<Problem> failed) {
        this.runner = runner;
        this.failed = failed;
    }

    /** Changes whenever the line at any index may have changed. */
    ObservableIntegerValue revision() {
        return revision;
    }

    Optional<Lines> lines() {
        return Optional.ofNullable(lines);
    }

    void stay() {
        runner.cancel();
        revision.set(revision.get() + 1);
    }

    void clear() {
        runner.cancel();
        swap(null, Map.of());
    }

    /** Switches to another list only after fetching the pages around an index, so that the grid never flickers. */
    void changeTo(Lines next, long around, Runnable changed) {
        int first = (int) (Math.max(0, Math.min(around, next.size() - PAGE)) / PAGE);
        List<Integer> numbers = first == 0 ? List.of(0, 1) : List.of(first - 1, first, first + 1);
        runner.start(
                cancellation -> fetch(next, numbers),
                pages -> {
                    swap(next, pages);
                    changed.run();
                    fetchWanted();
                },
                failed);
    }

    /** Runs an action once the pages of a screenful are in memory, or at once if others are being fetched. */
    void whenFetched(int line, Runnable action) {
        Lines source = lines;
        if (source == null || runner.busy().get()) {
            action.run();
            return;
        }
        runner.start(
                cancellation -> fetch(source, List.of(line / PAGE, line / PAGE + 1)),
                pages -> {
                    loaded.putAll(pages);
                    action.run();
                    keep(pages);
                },
                failed);
    }

    private void swap(@Nullable Lines next, Map<Integer, List<Line>> pages) {
        lines = next;
        wanted.clear();
        loaded.clear();
        loaded.putAll(pages);
        revision.set(revision.get() + 1);
    }

    /** Makes the table view's indexes count from another line. */
    void startAt(int line) {
        first = line;
        revision.set(revision.get() + 1);
    }

    /** Converts an index of the table view to an index in the whole list. */
    int placeOf(int index) {
        return index < 0 ? index : first + index;
    }

    /** The line at an index of the table view, or null until its page is loaded. */
    @Nullable
    Line at(int row) {
        int index = placeOf(row);
        if (lines == null || index < 0 || index >= lines.size()) {
            return null;
        }
        List<Line> page = loaded.get(index / PAGE);
        if (page != null) {
            return page.get(index % PAGE);
        }
        // While the scroll bar is dragged, only the pages that were asked for last are still worth fetching.
        wanted.remove(index / PAGE);
        wanted.addLast(index / PAGE);
        if (wanted.size() > KEPT / 2) {
            wanted.removeFirst();
        }
        fetchWanted();
        return null;
    }

    /** The pages that were used last. */
    List<Line> inView() {
        return loaded.values().stream()
                .skip(Math.max(0, loaded.size() - IN_VIEW))
                .flatMap(List::stream)
                .toList();
    }

    private void fetchWanted() {
        Lines source = lines;
        wanted.removeIf(loaded::containsKey);
        if (source == null || wanted.isEmpty() || runner.busy().get()) {
            return;
        }
        List<Integer> numbers = List.copyOf(wanted);
        wanted.clear();
        runner.start(cancellation -> fetch(source, numbers), this::keep, failed);
    }

    private void keep(Map<Integer, List<Line>> pages) {
        loaded.putAll(pages);
        List.copyOf(loaded.keySet())
                .subList(0, Math.max(0, loaded.size() - KEPT))
                .forEach(loaded::remove);
        revision.set(revision.get() + 1);
        fetchWanted();
    }

    private static Map<Integer, List<Line>> fetch(Lines source, List<Integer> numbers) {
        return numbers.stream()
                .collect(Collectors.toMap(number -> number, number -> source.slice((long) number * PAGE, PAGE)));
    }
}
