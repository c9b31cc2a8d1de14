package app.tidemark.ui.shell;

import app.tidemark.log.TableGlance;
import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Timeline;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Tasks;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;

/** Polls the latest version and the feed setting of each table in the sidebar. */
final class TableStatuses implements AutoCloseable {
    /** A remote table costs requests, so each is read once, and no more tables than this. */
    private static final int MAX_REMOTE_TABLES = 200;

    private final Lane local;
    private final Lane remote;
    private final Consumer<Problem> failed;
    private final Map<TableLocation, TableGlance> pollers = new ConcurrentHashMap<>();
    private final ObservableMap<TableLocation, Optional<TableGlance.Status>> statuses =
            FXCollections.observableHashMap();

    TableStatuses(Tasks tasks, Consumer<Problem> failed) {
        this.failed = failed;
        local = tasks.newLane();
        remote = tasks.newLane();
    }

    /** A value is empty for a table that can't be read, and absent for one that has not been read yet. */
    ObservableMap<TableLocation, Optional<TableGlance.Status>> byTable() {
        return statuses;
    }

    void update(TableLocation table, Optional<Timeline> timeline) {
        statuses.put(
                table,
                timeline.map(read -> new TableGlance.Status(
                        read.latest().version(), read.table().feedOn())));
    }

    /** Makes the next poll try them again. */
    void forgetUnreadableRemoteTables() {
        statuses.entrySet()
                .removeIf(entry -> entry.getKey().isRemote() && entry.getValue().isEmpty());
    }

    /** @param isOpen whether a table is on screen, and so reports its own status */
    void poll(List<TableLocation> tables, Predicate<TableLocation> isOpen) {
        pollers.keySet().retainAll(Set.copyOf(tables));
        local.whenIdle(() -> poll(local, tables.stream().filter(table -> !table.isRemote())));
        remote.whenIdle(() -> poll(
                remote,
                tables.stream()
                        .filter(TableLocation::isRemote)
                        .limit(MAX_REMOTE_TABLES)
                        .filter(table -> !statuses.containsKey(table) && !isOpen.test(table))));
    }

    private void poll(Lane runner, Stream<TableLocation> which) {
        List<TableLocation> all = which.toList();
        Map<TableLocation, Optional<TableGlance.Status>> known = Map.copyOf(statuses);
        runner.start(
                cancellation -> {
                    for (TableLocation table : all) {
                        cancellation.check();
                        Optional<TableGlance.Status> status = statusOf(table);
                        if (!status.equals(known.get(table))) {
                            Lane.post(cancellation, () -> statuses.put(table, status));
                        }
                    }
                    return all;
                },
                done -> {},
                failed);
    }

    private Optional<TableGlance.Status> statusOf(TableLocation table) {
        try {
            return Optional.of(pollers.computeIfAbsent(table, TableGlance::new).refresh());
        } catch (Problem | UncheckedIOException e) {
            // The sidebar only marks the table as unreadable. Selecting it shows the cause.
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        local.cancel();
        remote.cancel();
    }
}
