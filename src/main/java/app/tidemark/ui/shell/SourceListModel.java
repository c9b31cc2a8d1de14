package app.tidemark.ui.shell;

import app.tidemark.error.TidemarkException;
import app.tidemark.storage.TableRef;
import app.tidemark.tail.SourceConnection;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.state.UiContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The saved sources in the sidebar, and which one is on screen. A table and a source are never both selected. */
final class SourceListModel {
    private final UiContext context;
    private final Consumer<TidemarkException> failed;
    private final ObservableList<SourceConnection> all = FXCollections.observableArrayList();
    private final ObjectProperty<Optional<SourceConnection>> selected = new SimpleObjectProperty<>(Optional.empty());

    SourceListModel(UiContext context, ObjectProperty<Optional<TableRef>> table, Consumer<TidemarkException> failed) {
        this.context = context;
        this.failed = failed;
        reload();
        Listeners.onChange(() -> table.get().ifPresent(shown -> selected.set(Optional.empty())), table);
        Listeners.onChange(
                () -> {
                    selected.get().ifPresent(shown -> table.set(Optional.empty()));
                    String last = selected.get()
                            .map(SourceConnection::handle)
                            .or(() -> table.get().map(TableRef::toString))
                            .orElse("");
                    context.settings().update(settings -> settings.withSelected(last));
                },
                selected);
    }

    ObservableList<SourceConnection> all() {
        return all;
    }

    ObjectProperty<Optional<SourceConnection>> selected() {
        return selected;
    }

    void reload() {
        try {
            List<SourceConnection> saved = context.services().sources().all();
            selected.set(selected.get().filter(saved::contains));
            all.setAll(saved);
        } catch (TidemarkException problem) {
            failed.accept(problem);
        }
    }

    void reopen(String handle) {
        all.stream()
                .filter(source -> source.handle().equals(handle))
                .forEach(source -> selected.set(Optional.of(source)));
    }
}
