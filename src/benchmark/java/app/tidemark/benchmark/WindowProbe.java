package app.tidemark.benchmark;

import static java.util.stream.Collectors.joining;

import com.sun.javafx.tk.RenderJob;
import com.sun.javafx.tk.Toolkit;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableRow;
import javafx.scene.control.skin.VirtualFlow;
import javafx.stage.Window;

/** Inspects the app's window from inside its process, and detects when something has been painted. */
final class WindowProbe {
    private final Scene scene;

    private WindowProbe(Scene scene) {
        this.scene = scene;
    }

    /** Waits for the window, without touching JavaFX before the app has started it. */
    static WindowProbe open() throws Exception {
        while (Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("tidemark-clock"))) {
            Thread.sleep(40);
        }
        while (onFxThread(() -> Window.getWindows().isEmpty())) {
            Thread.sleep(10);
        }
        return new WindowProbe(onFxThread(() -> Window.getWindows().get(0).getScene()));
    }

    static <T> T onFxThread(Callable<T> question) throws Exception {
        FutureTask<T> answer = new FutureTask<>(question);
        Platform.runLater(answer);
        return answer.get();
    }

    @SuppressWarnings("unchecked")
    <T extends Node> T find(String id) {
        return (T) findIn(scene.getRoot(), id);
    }

    /**
     * Avoids JavaFX's lookup, which parses its selector again for every tab and took a quarter of the UI thread's time.
     */
    private static Node findIn(Node node, String id) {
        if (id.equals(node.getId())) {
            return node;
        }
        if (node instanceof Parent parent && !(node instanceof VirtualFlow<?>)) {
            for (Node child : parent.getChildrenUnmodifiable()) {
                Node found = findIn(child, id);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    String text(String id) {
        return find(id) == null ? "" : visibleText(find(id));
    }

    /** The lines that a grid shows now. */
    List<String> lines(String grid) {
        Node table = find(grid);
        if (table == null
                || !(table.lookup(".virtual-flow") instanceof VirtualFlow<?> flow)
                || flow.getFirstVisibleCell() == null) {
            return List.of();
        }
        return IntStream.rangeClosed(
                        flow.getFirstVisibleCell().getIndex(),
                        flow.getLastVisibleCell().getIndex())
                .mapToObj(flow::getVisibleCell)
                .filter(Objects::nonNull)
                .map(WindowProbe::visibleText)
                .toList();
    }

    private static String visibleText(Node node) {
        if (!node.isVisible()) {
            return "";
        }
        return node instanceof Labeled label && !(node instanceof TableRow)
                ? Objects.toString(label.getText(), "")
                : node instanceof Parent parent
                        ? parent.getChildrenUnmodifiable().stream()
                                .map(WindowProbe::visibleText)
                                .collect(joining(" "))
                                .strip()
                        : "";
    }

    /** Runs an action, and returns the time at which the first frame that meets a condition had been drawn. */
    long awaitPaint(Runnable action, BooleanSupplier condition) throws Exception {
        CompletableFuture<Long> drawn = new CompletableFuture<>();
        Runnable check = new Runnable() {
            @Override
            public void run() {
                if (condition.getAsBoolean()) {
                    scene.removePostLayoutPulseListener(this);
                    // The pulse queues its frame once this returns, so a job queued later runs after the drawing.
                    Platform.runLater(() ->
                            Toolkit.getToolkit().addRenderJob(new RenderJob(() -> drawn.complete(System.nanoTime()))));
                }
            }
        };
        Platform.runLater(() -> {
            action.run();
            scene.addPostLayoutPulseListener(check);
            Platform.requestNextPulse();
        });
        return drawn.get(5, TimeUnit.MINUTES);
    }

    void await(BooleanSupplier condition) throws Exception {
        awaitPaint(() -> {}, condition);
    }

    void time(String figure, Runnable action, BooleanSupplier condition) throws Exception {
        long start = System.nanoTime();
        Measurement.between(figure, start, awaitPaint(action, condition));
    }
}
