package app.tidemark.ui.shell;

import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.ui.common.Desk;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The view model of the sidebar: the listed tables and sources, and which one is selected. */
final class Workspace implements AutoCloseable {

    private static final Duration GLANCE = Duration.ofSeconds(2);
    private static final Comparator<TableLocation> ORDER = Comparator.comparing(
                    (TableLocation table) -> String.valueOf(table.path().getParent()), String.CASE_INSENSITIVE_ORDER)
            .thenComparing(table -> String.valueOf(table.path().getParent()))
            .thenComparing(TableLocation::name, String.CASE_INSENSITIVE_ORDER)
            .thenComparing(TableLocation::name);

    private final Desk context;
    private final Reports reports;
    private final TableLocation playground;
    private final SourceList sources;
    private final TableOpener opener;
    private final TableStatuses statuses;
    private final Runnable stopGlancing;
    private final ObservableList<TableLocation> tables = FXCollections.observableArrayList();

    private final ObjectProperty<Optional<TableLocation>> selected = new SimpleObjectProperty<>(Optional.empty());

    /** Receives the errors and warnings from opening tables. */
    interface Reports {
        void problem(Problem problem);

        void remark(String text);

        void clear();
    }

    Workspace(Desk context, Reports reports) {
        this.context = context;
        this.reports = reports;
        playground = context.services().playground().location();
        opener = new TableOpener(context, reports, this::add);
        statuses = new TableStatuses(context.tasks(), reports::problem);
        tables.setAll(context.remembered().get().tables().stream()
                .flatMap(this::stored)
                .distinct()
                .sorted(ORDER)
                .toList());
        stopGlancing = context.tasks().every(GLANCE, this::glance);
        // Deferred until a table has been selected, since that table needs no polling.
        Platform.runLater(this::glance);
        selected.subscribe((before, table) -> {
            String path = table.map(TableLocation::toString).orElse("");
            context.remembered().change(settings -> settings.withSelected(path));
        });
        sources = new SourceList(context, selected, reports::problem);
    }

    /** A path from another system, or a mistyped one, stays in the file and is only left out here. */
    private Stream<TableLocation> stored(String path) {
        try {
            return Stream.ofNullable(path)
                    .map(context.services().connections()::stored)
                    .filter(Path::isAbsolute)
                    .map(TableLocation::new);
        } catch (InvalidPathException | Problem e) {
            return Stream.empty();
        }
    }

    SourceList sources() {
        return sources;
    }

    ObservableList<TableLocation> tables() {
        return tables;
    }

    TableStatuses statuses() {
        return statuses;
    }

    ObjectProperty<Optional<TableLocation>> selected() {
        return selected;
    }

    TableOpener opener() {
        return opener;
    }

    TableLocation playground() {
        return playground;
    }

    void reopenLast() {
        sources.reopen(context.remembered().get().selected());
        stored(context.remembered().get().selected())
                .filter(last -> tables.contains(last)
                        || (last.equals(playground)
                                && context.services().playground().exists()))
                .forEach(last -> selected.set(Optional.of(last)));
    }

    /** Shows tables that have been found already. */
    void show(List<TableLocation> found) {
        reports.clear();
        add(found, true);
    }

    /** Reloads the sources, and retries the remote tables that could not be read. */
    void connectionsChanged() {
        reports.clear();
        sources.reload();
        statuses.forgetUnreadableRemoteTables();
    }

    private void add(List<TableLocation> found, boolean select) {
        List<TableLocation> fresh = found.stream()
                .filter(table -> !table.equals(playground) && !tables.contains(table))
                .toList();
        if (!fresh.isEmpty()) {
            tables.setAll(
                    Stream.concat(tables.stream(), fresh.stream()).sorted(ORDER).toList());
            changeSavedTables(saved -> Stream.concat(saved, fresh.stream().map(TableLocation::toString))
                    .distinct());
        }
        if (select) {
            selected.set(Optional.of(found.stream().min(ORDER).orElseThrow()));
        }
        glance();
    }

    /** Takes tables off the list. Nothing on disk is touched. */
    void remove(Predicate<TableLocation> which) {
        Set<String> gone =
                tables.stream().filter(which).map(TableLocation::toString).collect(Collectors.toSet());
        tables.removeIf(which);
        if (selected.get().filter(table -> gone.contains(table.toString())).isPresent()) {
            selected.set(tables.stream().findFirst());
        }
        changeSavedTables(saved -> saved.filter(path -> !gone.contains(path)));
    }

    private void changeSavedTables(UnaryOperator<Stream<String>> change) {
        context.remembered()
                .change(settings -> settings.withTables(
                        change.apply(settings.tables().stream()).toList()));
    }

    private void glance() {
        List<TableLocation> all =
                Stream.concat(Stream.of(playground), tables.stream()).toList();
        statuses.poll(all, table -> selected.get().equals(Optional.of(table)));
    }

    @Override
    public void close() {
        stopGlancing.run();
        opener.cancel();
        statuses.close();
    }
}
