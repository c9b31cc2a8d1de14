package app.tidemark.ui.changes;

import app.tidemark.i18n.Text;
import app.tidemark.model.Line;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.grid.RowDetails;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** The tabs beside the Changes grid. Only the selected tab does any work. */
final class InspectorTabs implements AutoCloseable {
    private final TabPane tabs = Nodes.inspectorTabs();
    private final CommitPanel commit;
    private final RowHistoryPanel history;

    InspectorTabs(UiContext context, TableModel table, ChangesModel model, ObservableValue<Optional<Line>> selected) {
        tabs.setMinWidth(300);
        Tab commitTab = tab("tab-commit", "inspector.commit");
        Tab rowTab = tab("tab-row", "inspector.row");
        Tab historyTab = tab("tab-history", "inspector.history");
        Tab columnsTab = tab("tab-columns", "inspector.columns");
        commit = new CommitPanel(context, table, model, selected, commitTab.selectedProperty());
        history = new RowHistoryPanel(context, table, model, selected, historyTab.selectedProperty());
        commitTab.setContent(Nodes.scrollPane(commit));
        rowTab.setContent(new RowDetails(context.dialogs(), selected));
        historyTab.setContent(Nodes.scrollPane(history));
        columnsTab.setContent(Nodes.scrollPane(new ChangedColumnsPanel(
                model,
                columnsTab.selectedProperty(),
                () -> tabs.getSelectionModel().select(commitTab))));
        tabs.getTabs().addAll(List.of(commitTab, rowTab, historyTab, columnsTab));
    }

    Node node() {
        return tabs;
    }

    private static Tab tab(String id, String key) {
        Tab tab = new Tab(Text.of(key));
        tab.setId(id);
        return tab;
    }

    @Override
    public void close() {
        commit.close();
        history.close();
    }
}
