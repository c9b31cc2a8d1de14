package app.tidemark.ui.changes;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.Gap;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.parse.DoubleQuotedColumns;
import app.tidemark.text.Quantities;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import app.tidemark.ui.control.StatePane;
import app.tidemark.ui.state.TableModel;
import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** Builds the empty states and notices of the Changes screen. */
record ChangesMessages(TableModel table, ChangesModel model, Runnable switchFeedOn) {
    Button cancelButton() {
        return StatePane.cancelButton("cancel-read", model::cancel);
    }

    void showEmptyState(StatePane pane, ChangeList list) {
        VersionRange range = model.range().get();
        List<Gap> gaps = list.findings().gaps();
        if (!model.filters().filter().get().equals(ChangeFilter.NONE)) {
            Button clear = Nodes.button("clear-filters", Text.of("filter.clear"), model.filters()::reset);
            pane.showMessage(Feather.FILTER, Text.of("changes.noMatch"), Text.of("changes.noMatch.next"), clear);
        } else if (gaps.stream().mapToLong(gap -> gap.versions().size()).sum() < range.size()) {
            pane.showMessage(
                    Feather.INBOX,
                    gaps.isEmpty() ? Text.of("changes.empty", range.inWords()) : Text.of("changes.emptyBesideGaps"),
                    Text.of(list.view() == ViewKind.NET ? "changes.empty.net" : "changes.empty.next"));
        } else {
            List<Node> actions = new ArrayList<>();
            if (canReconstruct()) {
                actions.add(Nodes.styled(reconstructButton("reconstruct-now"), Styles.ACCENT));
            }
            if (!table.current().table().feedOn()) {
                actions.add(Nodes.button("switch-on", Text.of("feed.switchOn"), switchFeedOn));
            }
            String reason = gaps.get(0).coverage().reason();
            String title = Text.of("changes.unreadable", range.inWords(), reason);
            String detail = Text.of(canReconstruct() ? "reconstruct.hint" : "changes.unreadable.next");
            pane.showMessage(Feather.EYE_OFF, title, detail, actions.toArray(Node[]::new));
        }
    }

    private Button reconstructButton(String id) {
        Runnable reconstruct = () -> model.reconstruct().set(true);
        return Nodes.button(id, Text.of("reconstruct.label"), Feather.TOOL, reconstruct);
    }

    private boolean canReconstruct() {
        return !model.reconstruct().get()
                && table.current().commits(model.range().get()).stream()
                        .anyMatch(commit -> commit.canBeReconstructed()
                                && commit.fileSummary().files() > 0);
    }

    /** This notice is below the grid, so that showing and hiding it moves nothing under the pointer. */
    void showProgress(NoticeBar notice) {
        if (model.isComplete() && model.isLogPartial()) {
            notice.showInfo(Text.of("table.readingOlder"));
        } else if (model.list().isEmpty() || model.isComplete()) {
            notice.clear();
        } else if (model.busy().get()) {
            double progress = model.progress().get();
            String text = progress < 0 ? Text.of("changes.working") : Text.of("changes.readingOlder", progress);
            notice.showInfo(model.longReadBytes().get() > 0 ? longRead() + " " + text : text, cancelButton());
        } else {
            Button readRest = Nodes.button("read-rest", Text.of("changes.readRest"), model::load);
            notice.showWarning(Text.of("changes.partial"), readRest);
        }
    }

    String longRead() {
        return Text.of(
                "changes.readingSize",
                model.range().get().inWords(),
                Quantities.formatBytes(model.longReadBytes().get()));
    }

    void showWarnings(NoticeBar notice) {
        model.list().ifPresentOrElse(list -> showWarnings(notice, list), notice::clear);
    }

    private void showWarnings(NoticeBar notice, ChangeList list) {
        List<Gap> gaps = list.findings().gaps();
        List<String> sentences =
                new ArrayList<>(gaps.stream().limit(3).map(Gap::inWords).toList());
        if (gaps.size() > sentences.size()) {
            sentences.add(Text.of("changes.moreGaps", gaps.size() - sentences.size()));
        }
        sentences.addAll(list.warnings());
        List<String> disagreements = list.findings().disagreements();
        disagreements.stream().limit(1).forEach(sentences::add);
        if (disagreements.size() > 1) {
            sentences.add(Text.of("remark.metrics.more", disagreements.size() - 1));
        }
        sentences.addAll(new DoubleQuotedColumns(model.filters().filter().get().where(), list.columns()).warnings());
        boolean shownAsEmptyState = list.rows() == 0
                && gaps.size() == 1
                && gaps.get(0).versions().equals(model.range().get());
        if (sentences.isEmpty() || shownAsEmptyState) {
            notice.clear();
            return;
        }
        boolean harmless =
                gaps.isEmpty() && disagreements.isEmpty() && list.findings().duplicateKeys() == 0;
        Node[] actions = canReconstruct() ? new Node[] {reconstructButton("reconstruct-gaps")} : new Node[0];
        notice.show(harmless ? NoticeBar.Level.INFO : NoticeBar.Level.WARNING, String.join(" ", sentences), actions);
    }
}
