package app.tidemark.ui.shell;

import app.tidemark.error.TidemarkException;
import app.tidemark.log.TableStatusPoller;
import app.tidemark.model.Timeline;
import app.tidemark.storage.TableRef;
import app.tidemark.ui.task.LatestTaskRunner;
import app.tidemark.ui.task.TaskScheduler;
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

    private final LatestTaskRunner local;
    private final LatestTaskRunner remote;
    private final Consumer<TidemarkException> failed;
    private final Map<TableRef, TableStatusPoller> pollers = new ConcurrentHashMap<>();
    private final ObservableMap<TableRef, Optional<TableStatusPoller.Status>> statuses =
            FXCollections.observableHashMap();

    TableStatuses(TaskScheduler tasks, Consumer<TidemarkException> failed) {
        this.failed = failed;
        local = tasks.newRunner();
        remote = tasks.newRunner();
    }

    /** A value is empty for a table that can't be read, and absent for one that has not been read yet. */
    ObservableMap<TableRef, Optional<TableStatusPoller.Status>> byTable() {
        return statuses;
    }

    void update(TableRef table, Optional<Timeline> timeline) {
        statuses.put(
                table,
                timeline.map(read -> new TableStatusPoller.Status(
                        read.latest().version(), read.table().feedOn())));
    }

    /** Makes the next poll try them again. */
    void forgetUnreadableRemoteTables() {
        statuses.entrySet()
                .removeIf(entry -> entry.getKey().isRemote() && entry.getValue().isEmpty());
    }

    /** @param isOpen whether a table is on screen, and so reports its own status */
    void poll(List<TableRef> tables, Predicate<TableRef> isOpen) {
        pollers.keySet().retainAll(Set.copyOf(tables));
        local.runWhenIdle(() -> poll(local, tables.stream().filter(table -> !table.isRemote())));
        remote.runWhenIdle(() -> poll(
                remote,
                tables.stream()
                        .filter(TableRef::isRemote)
                        .limit(MAX_REMOTE_TABLES)
                        .filter(table -> !statuses.containsKey(table) && !isOpen.test(table))));
    }

    private void poll(LatestTaskRunner runner, Stream<TableRef> which) {
        List<TableRef> all = which.toList();
        Map<TableRef, Optional<TableStatusPoller.Status>> known = Map.copyOf(statuses);
        runner.start(
                cancellation -> {
                    for (TableRef table : all) {
                        cancellation.check();
                        Optional<TableStatusPoller.Status> status = statusOf(table);
                        if (!status.equals(known.get(table))) {
                            LatestTaskRunner.post(cancellation, () -> statuses.put(table, status));
                        }
                    }
                    return all;
                },
                done -> {},
                failed);
    }

    private Optional<TableStatusPoller.Status> statusOf(TableRef table) {
        try {
            return Optional.of(
                    pollers.computeIfAbsent(table, TableStatusPoller::new).refresh());
        } catch (TidemarkException | UncheckedIOException e) {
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
