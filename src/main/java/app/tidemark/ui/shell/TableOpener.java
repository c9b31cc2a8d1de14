package app.tidemark.ui.shell;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.storage.TableLocator;
import app.tidemark.storage.TableSearch;
import app.tidemark.storage.TypedPath;
import app.tidemark.storage.remote.Connections;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;

/** Opens typed paths in the background, and searches folders for tables. */
final class TableOpener {
    static final int MAX_TABLES = 5_000;

    private final Connections connections;
    private final Workspace.Reports reports;
    private final BiConsumer<List<TableLocation>, Boolean> onFound;
    private final Lane opening;
    private final ReadOnlyStringWrapper searching = new ReadOnlyStringWrapper("");

    /** @param onFound receives tables, and whether to select one of them */
    TableOpener(Desk context, Workspace.Reports reports, BiConsumer<List<TableLocation>, Boolean> onFound) {
        this.reports = reports;
        this.onFound = onFound;
        connections = context.services().connections();
        opening = context.tasks().newLane();
    }

    /** What is being searched, or "". */
    ReadOnlyStringProperty searching() {
        return searching.getReadOnlyProperty();
    }

    void cancel() {
        opening.cancel();
        searching.set("");
    }

    /** Opens each path that is a table, and searches each that is a folder. One bad path doesn't stop the others. */
    void open(List<String> typed) {
        reports.clear();
        opening.start(
                cancellation -> {
                    typed.forEach(text -> openOne(text, cancellation));
                    return "";
                },
                searching::set,
                problem -> {
                    searching.set("");
                    reports.problem(problem);
                });
    }

    private void openOne(String typed, Cancellation cancellation) {
        try {
            TypedPath.address(typed)
                    .map(address -> Text.of("search.contacting", address))
                    .ifPresent(text -> Lane.post(cancellation, () -> searching.set(text)));
            Path path = TypedPath.toOpen(typed, connections, cancellation);
            TableLocator.inspect(path)
                    .ifPresentOrElse(
                            table -> Lane.post(cancellation, () -> onFound.accept(List.of(table), true)),
                            () -> search(path, cancellation));
        } catch (Problem problem) {
            Lane.post(cancellation, () -> reports.problem(problem));
        }
    }

    private void search(Path folder, Cancellation cancellation) {
        Lane.post(cancellation, () -> searching.set(Text.of("search.running", Words.place(folder))));
        Queue<TableLocation> found = new ConcurrentLinkedQueue<>();
        AtomicInteger count = new AtomicInteger();
        AtomicBoolean first = new AtomicBoolean(true);
        TableSearch.Outcome outcome = new TableSearch(TableSearch.limitFor(folder), cancellation).run(folder, table -> {
            if (count.incrementAndGet() > MAX_TABLES) {
                throw Problem.of("problem.search.tooManyTables", folder, MAX_TABLES);
            }
            found.add(table);
            Lane.post(cancellation, () -> {
                List<TableLocation> some =
                        Stream.generate(found::poll).takeWhile(Objects::nonNull).toList();
                if (!some.isEmpty()) {
                    onFound.accept(some, first.getAndSet(false));
                }
            });
        });
        if (outcome.stoppedEarly() || outcome.unreadable() > 0) {
            String warning = outcome.stoppedEarly()
                    ? Text.of("search.stopped", TableSearch.limitFor(folder), outcome.tables())
                    : Text.of("search.unreadable", outcome.tables(), outcome.unreadable());
            Lane.post(cancellation, () -> reports.remark(warning));
        } else if (outcome.tables() == 0) {
            throw outcome.nothingFound();
        }
    }
}
