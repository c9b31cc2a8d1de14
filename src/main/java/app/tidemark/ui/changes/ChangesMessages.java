package app.tidemark.ui.changes;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Gap;
import app.tidemark.model.Schema;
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
    private static final int MAX_REMARKS = 3;

    Button cancelButton() {
        return StatePane.cancelButton("cancel-read", model::cancel);
    }

    /** It tells apart a range without changes, one in which none match, and one that the feed can't give. */
    String status(Listing listing) {
        ChangeList list = listing.list();
        VersionRange range = model.versions().range().get();
        ChangeFilter filter = model.filters().filter().get();
        String size = Text.of(list.view() == ViewKind.RAW ? "status.rows" : "status.changes", list.rows());
        if (listing.snapshots().isPresent()) {
            return listing.snapshots().get().outcome(list.rows() == 0 ? ChangeCounts.NONE : list.counts(), filter);
        }
        List<Gap> gaps = list.findings().gaps();
        long unreadable = gaps.stream().mapToLong(gap -> gap.versions().size()).sum();
        String lacking = unreadable == 0 ? "" : " · " + Text.of("status.unreadable", unreadable);
        if (!model.isOfRange()) {
            long hidden = filter.hidesUnchanged() ? list.counts().unchanged() : 0;
            return size + (hidden == 0 ? "" : " · " + Text.of("status.hiddenUnchanged", hidden)) + lacking;
        }
        if (unreadable == range.size()) {
            return Text.of(
                    "status.notInFeed", range.inWords(), gaps.get(0).coverage().reason());
        }
        String where = list.view() == ViewKind.NET ? " · " + range.endsInWords() : "";
        String key = !filter.narrows() ? "status.range" : list.rows() == 0 ? "status.noneMatch" : "status.matching";
        return Text.of(key, size, range.inWords()) + where + lacking;
    }

    String loadingTitle() {
        VersionRange range = model.versions().range().get();
        if (model.longReadBytes().get() > 0) {
            return longRead();
        }
        if (!model.isOfRange()) {
            return Text.of(model.subject().get() instanceof Subject.Diff ? "compare.working" : "history.reading");
        }
        return model.filters().view().get() == ViewKind.NET
                ? range.endsInWords() + "…"
                : Text.of("changes.reading", range.inWords());
    }

    void showEmptyState(StatePane pane, Listing listing) {
        ChangeList list = listing.list();
        VersionRange range = model.versions().range().get();
        List<Gap> gaps = list.findings().gaps();
        boolean unreadable = model.isOfRange()
                && gaps.stream().mapToLong(gap -> gap.versions().size()).sum() == range.size();
        if (model.filters().filter().get().narrows() && !unreadable) {
            Button clear = Nodes.button("clear-filters", Text.of("filter.clear"), model.filters()::reset);
            pane.showMessage(Feather.FILTER, Text.of("changes.noMatch"), Text.of("changes.noMatch.next"), clear);
        } else if (list.counts().unchanged() > 0) {
            Runnable show = () -> model.filters().setShown(ChangeOperation.UNCHANGED, true);
            pane.showMessage(
                    Feather.REPEAT,
                    Text.of("changes.onlyUnchanged", list.counts().unchanged()),
                    "",
                    Nodes.button("show-unchanged", Text.of("action.show"), show));
        } else if (listing.snapshots().isPresent()) {
            pane.showMessage(Feather.CHECK_CIRCLE, Text.of("compare.equal"), listing.title());
        } else if (!model.isOfRange()) {
            pane.showMessage(Feather.SEARCH, Text.of("row.empty"), Text.of("row.prompt.hint"));
        } else if (!unreadable) {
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
                && !(model.subject().get() instanceof Subject.Diff)
                && table
                        .current()
                        .commits(
                                model.isOfRange()
                                        ? model.versions().range().get()
                                        : table.current().versions())
                        .stream()
                        .anyMatch(commit -> commit.canBeReconstructed()
                                && commit.fileSummary().files() > 0);
    }

    /** This notice is below the grid, so that showing and hiding it moves nothing under the pointer. */
    void showProgress(NoticeBar notice) {
        if (model.isComplete() && model.versions().isLogPartial()) {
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

    private String longRead() {
        String size = Quantities.formatBytes(model.longReadBytes().get());
        VersionRange range = model.isOfRange()
                ? model.versions().range().get()
                : table.current().versions();
        return model.subject().get() instanceof Subject.Diff
                ? Text.of("diff.readingSize", size)
                : Text.of("changes.readingSize", range.inWords(), size);
    }

    void showWarnings(NoticeBar notice) {
        model.listing().ifPresentOrElse(listing -> showWarnings(notice, listing), notice::clear);
    }

    private void showWarnings(NoticeBar notice, Listing listing) {
        ChangeList list = listing.list();
        List<Gap> gaps = list.findings().gaps();
        List<String> sentences =
                new ArrayList<>(gaps.stream().limit(3).map(Gap::inWords).toList());
        if (gaps.size() > sentences.size()) {
            sentences.add(Text.of("changes.moreGaps", gaps.size() - sentences.size()));
        }
        if (list.view() == ViewKind.NET && model.isOfRange()) {
            sentences.add(0, Text.of("sentence", model.versions().range().get().endsInWords()));
        }
        sentences.addAll(list.warnings());
        sentences.addAll(listing.remarks().stream().limit(MAX_REMARKS).toList());
        if (listing.remarks().size() > MAX_REMARKS) {
            sentences.add(Text.of("compare.moreColumns", listing.remarks().size() - MAX_REMARKS));
        }
        List<Node> actions =
                new ArrayList<>(canReconstruct() ? List.of(reconstructButton("reconstruct-gaps")) : List.of());
        if (!listing.offeredKey().isEmpty()) {
            String names = String.join(", ", new Schema(listing.offeredKey()).names());
            sentences.add(Text.of("changes.overwrite", names));
            actions.add(Nodes.button(
                    "use-key",
                    Text.of("changes.overwrite.useKey", names),
                    Feather.KEY,
                    () -> table.setKey(listing.offeredKey())));
        }
        List<String> disagreements = list.findings().disagreements();
        disagreements.stream().limit(1).forEach(sentences::add);
        if (disagreements.size() > 1) {
            sentences.add(Text.of("remark.metrics.more", disagreements.size() - 1));
        }
        sentences.addAll(new DoubleQuotedColumns(model.filters().filter().get().where(), list.columns()).warnings());
        boolean shownAsEmptyState = list.rows() == 0
                && gaps.size() == 1
                && gaps.get(0).versions().equals(model.versions().range().get());
        if (sentences.isEmpty() || shownAsEmptyState) {
            notice.clear();
            return;
        }
        boolean harmless = gaps.isEmpty()
                && disagreements.isEmpty()
                && listing.remarks().isEmpty()
                && list.findings().duplicateKeys() == 0;

        notice.show(
                harmless ? NoticeBar.Level.INFO : NoticeBar.Level.WARNING,
                String.join(" ", sentences),
                actions.toArray(Node[]::new));
    }
}
