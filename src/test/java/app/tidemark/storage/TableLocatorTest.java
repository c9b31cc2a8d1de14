package app.tidemark.storage;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.TidemarkException;
import app.tidemark.testing.HandWrittenLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TableLocatorTest {
    @TempDir
    Path root;

    @Test
    void aPartOfATableOffersTheTable() throws IOException {
        HandWrittenLog log = HandWrittenLog.start(root.resolve("orders"));
        Path partition = Files.createDirectories(root.resolve("orders/year=2026/month=3"));
        for (Path part : List.of(log.logFolder(), log.file(0), partition)) {
            assertThat(assertProblem("problem.path.inside", () -> TableLocator.require(new LocalPath(part)))
                            .remedy())
                    .contains(
                            new TidemarkException.OpenTable("orders", log.path().toString()));
        }
    }

    @Test
    void aPathThatIsNotATableGetsASpecificError() throws IOException {
        Path parquet = Files.createFile(
                Files.createDirectories(root.resolve("plain/day=1")).resolve("part-0.PARQUET"));
        HandWrittenLog.start(root.resolve("lake/orders"));
        assertProblem("problem.path.missing", () -> TableLocator.require(new LocalPath(root.resolve("nowhere"))));
        assertProblem("problem.path.parquet", () -> TableLocator.require(new LocalPath(root.resolve("plain"))));
        assertProblem("problem.path.parquet", () -> TableLocator.require(new LocalPath(parquet)));
        assertProblem(
                "problem.path.file",
                () -> TableLocator.require(new LocalPath(Files.createFile(root.resolve("notes.txt")))));
        assertProblem(
                "problem.path.noTables",
                () -> TableLocator.require(new LocalPath(Files.createDirectory(root.resolve("empty")))));
        assertThat(assertProblem("problem.path.folder", () -> TableLocator.require(new LocalPath(root.resolve("lake"))))
                        .nextStep())
                .contains("orders");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSearchFindsEachTableOnceDespiteLinksAndLoops() throws IOException {
        TableRef orders =
                HandWrittenLog.start(root.resolve("lake/sales/orders")).table();
        TableRef outside =
                HandWrittenLog.start(root.resolve("elsewhere/events")).table();
        Files.createSymbolicLink(root.resolve("lake/sales/loop"), root.resolve("lake"));
        Files.createSymbolicLink(
                root.resolve("lake/alias"), orders.path().local().orElseThrow());
        Files.createSymbolicLink(root.resolve("lake/linked"), root.resolve("elsewhere"));
        Files.createSymbolicLink(root.resolve("lake/self"), root.resolve("lake/self"));
        List<TableRef> found = new ArrayList<>();
        new TableSearch(100, new Cancellation()).run(new LocalPath(root.resolve("lake")), found::add);
        assertThat(found).containsExactlyInAnyOrder(orders, outside);
    }

    @Test
    void aSearchStopsWhenCancelledAndSaysWhenItHitsItsLimit() throws IOException {
        for (String name : List.of("a", "b", "c")) {
            HandWrittenLog.start(root.resolve(name));
        }
        Cancellation cancellation = new Cancellation();
        assertThatThrownBy(() ->
                        new TableSearch(100, cancellation).run(new LocalPath(root), table -> cancellation.cancel()))
                .isInstanceOf(CancellationException.class);
        assertThat(new TableSearch(2, new Cancellation())
                        .run(new LocalPath(root), table -> {})
                        .stoppedEarly())
                .isTrue();
    }

    @Test
    void scratchClearsWhatACrashedProcessLeftAndNothingElse() throws IOException {
        Path crashed = Files.createDirectory(root.resolve("0-crashed"));
        Files.setLastModifiedTime(Files.createFile(crashed.resolve(FolderLock.FILE_NAME)), FileTime.fromMillis(1_000));
        Files.createDirectory(root.resolve("other"));
        try (ScratchFolder scratch = new ScratchFolder(root)) {
            assertThat(scratch.newFolder("rows")).isDirectory();
        }
        assertThat(LocalFiles.namesIn(root)).containsExactly("other");
    }
}
