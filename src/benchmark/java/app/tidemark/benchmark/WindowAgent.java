package app.tidemark.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;

/** A Java agent that operates the installed app's controls, and reports how long each result took to be painted. */
public final class WindowAgent {
    private static final String GRID = "changes-grid";
    private static final int IDLE_SECONDS = 15;

    private final WindowProbe window;
    private final Path root;
    private final AtomicLong longestStall = new AtomicLong();
    private volatile boolean idle;

    private WindowAgent(WindowProbe window, Path root) {
        this.window = window;
        this.root = root;
    }

    public static void premain(String task) {
        new Thread(() -> {
                    try {
                        new WindowAgent(WindowProbe.open(), Path.of(System.getenv("TABLES"))).run(task);
                        System.exit(0);
                    } catch (Exception e) {
                        e.printStackTrace();
                        System.exit(1);
                    }
                })
                .start();
    }

    private void run(String task) throws Exception {
        Measurement.sinceLaunch(
                task.equals("launch") ? "launch" : "warming", window.awaitPaint(() -> {}, () -> hasRows(GRID)));
        if (task.equals("launch")) {
            return;
        }
        if (task.startsWith(RequestCounter.PREFIX)) {
            countRequests(task);
            return;
        }
        watchForStalls();
        window.await(() -> window.text("spark-state").contains("ready"));
        if (task.equals("all")) {
            measureClicks();
            measureFirstPages();
            scrollSortAndFilter();
            measureTimeline();
            measureTail();
        } else {
            window.awaitPaint(
                    () -> press("range-all"),
                    () -> isComplete() && window.text("status").contains("versions 0–4"));
            window.awaitPaint(
                    () -> sortBy("amount"),
                    () -> isComplete() && !window.lines(GRID).get(0).startsWith("v"));
            Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(line -> Measurement.report(task, Long.parseLong(line.replaceAll("\\D", "")) / 1024.0));
        }
        reportStall(task);
    }

    private void watchForStalls() {
        new Thread(() -> {
                    while (!Thread.interrupted()) {
                        long asked = System.nanoTime();
                        CompletableFuture.runAsync(
                                        () -> longestStall.accumulateAndGet(System.nanoTime() - asked, Math::max),
                                        Platform::runLater)
                                .join();
                        LockSupport.parkNanos(idle ? TimeUnit.SECONDS.toNanos(1) : TimeUnit.MILLISECONDS.toNanos(5));
                    }
                })
                .start();
    }

    private void reportStall(String during) {
        double millis = longestStall.getAndSet(0) / 1e6;
        Measurement.report("stall", millis);
        Measurement.report("stall-" + during, millis);
    }

    private boolean hasRows(String grid) {
        List<String> lines = window.lines(grid);
        return lines.stream().anyMatch(line -> line.contains("customer-"))
                && lines.stream().noneMatch(String::isEmpty);
    }

    private boolean isComplete() {
        return hasRows(GRID) && !window.<Node>find("export").isDisabled();
    }

    private void press(String id) {
        window.<ButtonBase>find(id).fire();
    }

    private void type(String id, String text) {
        window.<TextField>find(id).setText(text);
        window.<TextField>find(id).fireEvent(new ActionEvent());
    }

    private void choose(long from, long to) {
        window.<TextField>find("range-from").setText(Long.toString(from));
        type("range-to", Long.toString(to));
    }

    private void select(String table) {
        ListView<Object> tables = window.find("tables");
        tables.getItems().stream()
                .filter(item -> item.toString().endsWith(table))
                .forEach(tables.getSelectionModel()::select);
    }

    /** Switches to a table, which drops everything that was read from the previous one. */
    private void open(String table) throws Exception {
        window.awaitPaint(() -> select(table), () -> window.text("table-title").equals(table) && isComplete());
        Thread.sleep(300);
    }

    private void sortBy(String name) {
        TableView<Integer> grid = window.find(GRID);
        grid.getSortOrder()
                .setAll(grid.getColumns().stream()
                        .filter(column -> ((Label) column.getGraphic().lookup(".column-name"))
                                .getText()
                                .equals(name))
                        .toList());
    }

    private void measureClicks() throws Exception {
        open("short");
        for (int version = 1; version <= 25; version++) {
            long wanted = version;
            window.time(
                    version > 10 ? "click" : "warming",
                    () -> choose(wanted, wanted),
                    () -> hasRows(GRID) && window.lines(GRID).get(0).contains("v" + wanted + " "));
            Thread.sleep(150);
        }
        reportStall("clicks");
    }

    /** Opening a table reads its newest commits, so this times the first page of the two large commits before them. */
    private void measureFirstPages() throws Exception {
        for (int i = 0; i < 6; i++) {
            String view = i % 2 == 0 ? "paired" : "raw";
            open("short");
            open("large");
            window.awaitPaint(() -> press("view-" + view), this::isComplete);
            Thread.sleep(200);
            window.time(
                    "page-" + view,
                    () -> choose(0, 1),
                    () -> hasRows(GRID) && window.lines(GRID).get(0).contains("v1 "));
            if (i < 5) {
                // The table keeps its range, and would otherwise open on these commits the next time.
                window.awaitPaint(
                        () -> choose(3, 4),
                        () -> isComplete() && window.text("status").contains("3–4"));
            }
        }
        reportStall("pages");
    }

    private void scrollSortAndFilter() throws Exception {
        window.time(
                "whole",
                () -> press("range-all"),
                () -> isComplete() && window.text("status").startsWith("2,100,004"));
        Random random = new Random(1);
        for (int i = 0; i < 15; i++) {
            int row = random.nextInt(2_000_000);
            List<String> before = WindowProbe.onFxThread(() -> window.lines(GRID));
            window.time(
                    "jump",
                    () -> window.<javafx.scene.control.ScrollBar>find(GRID + "-scroll")
                            .setValue(row),
                    () -> hasRows(GRID) && !window.lines(GRID).equals(before));
            Thread.sleep(100);
        }
        for (String column : List.of("amount", "customer", "placed", "id", "quantity")) {
            timeSortOrFilter("sort", () -> sortBy(column));
        }
        window.awaitPaint(
                () -> window.<TableView<?>>find(GRID).getSortOrder().clear(),
                () -> isComplete() && window.lines(GRID).get(0).contains("v4 "));
        for (String condition : Benchmark.CONDITIONS) {
            timeSortOrFilter("filter", () -> type("search", condition));
        }
        reportStall("sorting");
    }

    private void timeSortOrFilter(String figure, Runnable action) throws Exception {
        List<String> before = WindowProbe.onFxThread(() -> window.lines(GRID));
        long start = System.nanoTime();
        window.time(figure, action, () -> hasRows(GRID) && !window.lines(GRID).equals(before));
        Measurement.between(figure + "-whole", start, window.awaitPaint(() -> {}, this::isComplete));
    }

    private void measureTimeline() throws Exception {
        for (int i = 0; i < 3; i++) {
            open("short");
            window.time(
                    "timeline",
                    () -> select("long"),
                    () -> window.text("table-title").equals("long")
                            && window.text("timeline").contains("9,9"));
        }
        reportStall("timeline");
    }

    /** For each measurement reported here, the benchmark counts the requests since the previous one. */
    private void countRequests(String task) throws Exception {
        window.await(this::isComplete);
        Measurement.report(task, 0);
        if (task.endsWith("reopen")) {
            window.await(() -> window.text("spark-state").contains("ready"));
            startTail("1s");
            // Starting the stream takes requests of its own.
            Thread.sleep(45_000);
            Measurement.report(RequestCounter.PREFIX + "warming", 0);
            Thread.sleep(60_000);
            Measurement.report(RequestCounter.PREFIX + "idle", 0);
        }
    }

    private void startTail(String trigger) throws Exception {
        window.awaitPaint(
                () -> ((TabPane) window.find("table-title").getScene().lookup(".screens"))
                        .getSelectionModel()
                        .select(1),
                () -> window.find("live-run") != null);
        window.awaitPaint(
                () -> {
                    type("trigger-value", trigger);
                    press("live-run");
                },
                () -> window.text("live-phase").contains("running"));
    }

    private void measureTail() throws Exception {
        SmallCommitWriter log =
                SmallCommitWriter.startAt(Path.of(System.getenv("TIDEMARK_HOME"), "live"), root.resolve("seed"));
        log.commit();
        open("live");
        startTail("100ms");
        for (int i = 0; i < Benchmark.LIVE_COMMITS; i++) {
            Thread.sleep(Benchmark.pauseBefore(i));
            String heading = "v" + log.nextVersion() + " ";
            long committed = log.commit();
            Measurement.between(
                    i < Benchmark.LIVE_COMMITS / 2 ? "warming" : "live",
                    committed,
                    window.awaitPaint(
                            () -> {},
                            () -> window.lines("live-grid").stream().anyMatch(line -> line.contains(heading))));
        }
        reportStall("tail");
        idle = true;
        measureIdle("idle-fastest");
        window.awaitPaint(() -> type("trigger-value", "1s"), () -> true);
        measureIdle("idle");
    }

    private static void measureIdle(String figure) throws InterruptedException {
        // The query ends after five seconds without work.
        Thread.sleep(8_000);
        long before = cpuMillis();
        Thread.sleep(IDLE_SECONDS * 1_000L);
        Measurement.report(figure, (cpuMillis() - before) / (IDLE_SECONDS * 10.0));
    }

    private static long cpuMillis() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    }
}
