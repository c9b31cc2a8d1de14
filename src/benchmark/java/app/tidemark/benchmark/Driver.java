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
import javafx.scene.control.ListView;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;

/** A Java agent that operates the installed app's controls, and reports how long each result took to be painted. */
public final class Driver {
    private static final String GRID = "changes-grid";
    private static final int IDLE_SECONDS = 15;

    private final Eye eye;
    private final Path root;
    private final AtomicLong longestStall = new AtomicLong();
    private volatile boolean idle;

    private Driver(Eye eye, Path root) {
        this.eye = eye;
        this.root = root;
    }

    public static void premain(String task) {
        new Thread(() -> {
                    try {
                        new Driver(Eye.open(), Path.of(System.getenv("TABLES"))).run(task);
                        System.exit(0);
                    } catch (Exception e) {
                        e.printStackTrace();
                        System.exit(1);
                    }
                })
                .start();
    }

    private void run(String task) throws Exception {
        Figure.sinceLaunch(task.equals("launch") ? "launch" : "warming", eye.painted(() -> {}, () -> hasRows(GRID)));
        if (task.equals("launch")) {
            return;
        }
        if (task.startsWith(Requests.MARK)) {
            countRequests(task);
            return;
        }
        watchForStalls();
        eye.await(() -> eye.text("spark-state").contains("ready"));
        if (task.equals("all")) {
            clicks();
            pages();
            scrollSortAndFilter();
            timeline();
            tail();
        } else {
            eye.painted(
                    () -> press("range-all"),
                    () -> isComplete() && eye.text("status").contains("versions 0–4"));
            eye.painted(
                    () -> sortBy(4),
                    () -> isComplete() && !eye.lines(GRID).get(0).startsWith("v"));
            Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(line -> Figure.report(task, Long.parseLong(line.replaceAll("\\D", "")) / 1024.0));
        }
        noteStall(task);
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

    private void noteStall(String during) {
        double millis = longestStall.getAndSet(0) / 1e6;
        Figure.report("stall", millis);
        Figure.report("stall-" + during, millis);
    }

    private boolean hasRows(String grid) {
        List<String> lines = eye.lines(grid);
        return lines.stream().anyMatch(line -> line.contains("customer-"))
                && lines.stream().noneMatch(String::isEmpty);
    }

    private boolean isComplete() {
        return hasRows(GRID) && !eye.<Node>find("export").isDisabled();
    }

    private void press(String id) {
        eye.<ButtonBase>find(id).fire();
    }

    private void type(String id, String text) {
        eye.<TextField>find(id).setText(text);
        eye.<TextField>find(id).fireEvent(new ActionEvent());
    }

    private void choose(long from, long to) {
        eye.<TextField>find("range-from").setText(Long.toString(from));
        type("range-to", Long.toString(to));
    }

    private void select(String table) {
        ListView<Object> tables = eye.find("tables");
        tables.getItems().stream()
                .filter(item -> item.toString().endsWith(table))
                .forEach(tables.getSelectionModel()::select);
    }

    /** Switches to a table, which drops everything that was read from the previous one. */
    private void open(String table) throws Exception {
        eye.painted(() -> select(table), () -> eye.text("table-title").equals(table) && isComplete());
        Thread.sleep(300);
    }

    private void sortBy(int column) {
        TableView<Integer> grid = eye.find(GRID);
        grid.getSortOrder().setAll(List.of(grid.getColumns().get(column)));
    }

    private void clicks() throws Exception {
        open("short");
        for (int version = 1; version <= 25; version++) {
            long wanted = version;
            eye.time(
                    version > 10 ? "click" : "warming",
                    () -> choose(wanted, wanted),
                    () -> hasRows(GRID) && eye.lines(GRID).get(0).contains("v" + wanted + " "));
            Thread.sleep(150);
        }
        noteStall("clicks");
    }

    /** Opening a table reads its newest commits, so this times the first page of the two large commits before them. */
    private void pages() throws Exception {
        for (int i = 0; i < 6; i++) {
            String view = i % 2 == 0 ? "paired" : "raw";
            open("short");
            open("large");
            eye.painted(() -> press("view-" + view), this::isComplete);
            Thread.sleep(200);
            eye.time(
                    "page-" + view,
                    () -> choose(0, 1),
                    () -> hasRows(GRID) && eye.lines(GRID).get(0).contains("v1 "));
        }
        noteStall("pages");
    }

    private void scrollSortAndFilter() throws Exception {
        eye.time(
                "whole",
                () -> press("range-all"),
                () -> isComplete() && eye.text("status").startsWith("2,100,004"));
        Random random = new Random(1);
        for (int i = 0; i < 15; i++) {
            int row = random.nextInt(2_000_000);
            List<String> before = Eye.ask(() -> eye.lines(GRID));
            eye.time(
                    "jump",
                    () -> eye.<javafx.scene.control.ScrollBar>find(GRID + "-scroll")
                            .setValue(row),
                    () -> hasRows(GRID) && !eye.lines(GRID).equals(before));
            Thread.sleep(100);
        }
        for (int column : List.of(4, 2, 7, 1, 6)) {
            rearrange("sort", () -> sortBy(column));
        }
        eye.painted(
                () -> eye.<TableView<?>>find(GRID).getSortOrder().clear(),
                () -> isComplete() && eye.lines(GRID).get(0).contains("v4 "));
        for (String condition : Benchmark.CONDITIONS) {
            rearrange("filter", () -> type("search", condition));
        }
        noteStall("sorting");
    }

    private void rearrange(String figure, Runnable action) throws Exception {
        List<String> before = Eye.ask(() -> eye.lines(GRID));
        long start = System.nanoTime();
        eye.time(figure, action, () -> hasRows(GRID) && !eye.lines(GRID).equals(before));
        Figure.between(figure + "-whole", start, eye.painted(() -> {}, this::isComplete));
    }

    private void timeline() throws Exception {
        for (int i = 0; i < 3; i++) {
            open("short");
            eye.time(
                    "timeline",
                    () -> select("long"),
                    () -> eye.text("table-title").equals("long")
                            && eye.text("timeline").contains("9,9"));
        }
        noteStall("timeline");
    }

    /** For each measurement reported here, the benchmark counts the requests since the previous one. */
    private void countRequests(String task) throws Exception {
        eye.await(this::isComplete);
        Figure.report(task, 0);
        if (task.endsWith("reopen")) {
            eye.await(() -> eye.text("spark-state").contains("ready"));
            startTail("1s");
            // Starting the stream takes requests of its own.
            Thread.sleep(45_000);
            Figure.report(Requests.MARK + "warming", 0);
            Thread.sleep(60_000);
            Figure.report(Requests.MARK + "idle", 0);
        }
    }

    private void startTail(String trigger) throws Exception {
        eye.painted(
                () -> ((TabPane) eye.find("table-title").getScene().lookup(".screens"))
                        .getSelectionModel()
                        .select(1),
                () -> eye.find("live-run") != null);
        eye.painted(
                () -> {
                    type("trigger-value", trigger);
                    press("live-run");
                },
                () -> eye.text("live-phase").contains("running"));
    }

    private void tail() throws Exception {
        SmallCommits log = SmallCommits.startAt(Path.of(System.getenv("TIDEMARK_HOME"), "live"), root.resolve("seed"));
        log.commit();
        open("live");
        startTail("100ms");
        for (int i = 0; i < Benchmark.LIVE_COMMITS; i++) {
            Thread.sleep(Benchmark.pauseBefore(i));
            String heading = "v" + log.next() + " ";
            long committed = log.commit();
            Figure.between(
                    i < Benchmark.LIVE_COMMITS / 2 ? "warming" : "live",
                    committed,
                    eye.painted(
                            () -> {}, () -> eye.lines("live-grid").stream().anyMatch(line -> line.contains(heading))));
        }
        noteStall("tail");
        idle = true;
        measureIdle("idle-fastest");
        eye.painted(() -> type("trigger-value", "1s"), () -> true);
        measureIdle("idle");
    }

    private static void measureIdle(String figure) throws InterruptedException {
        // The query ends after five seconds without work.
        Thread.sleep(8_000);
        long before = cpuMillis();
        Thread.sleep(IDLE_SECONDS * 1_000L);
        Figure.report(figure, (cpuMillis() - before) / (IDLE_SECONDS * 10.0));
    }

    private static long cpuMillis() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    }
}
