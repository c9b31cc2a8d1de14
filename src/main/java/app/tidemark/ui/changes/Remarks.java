package app.tidemark.ui.changes;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Filter;
import app.tidemark.model.Gap;
import app.tidemark.model.QuotedNames;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Placeholder;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** What the Changes screen says where it has no rows, or not all of them. */
record Remarks(TableModel table, ChangesModel model, Runnable switchFeedOn) {
    Button cancelButton() {
        return Ui.button("cancel-read", Text.of("action.cancel"), null, model::cancel);
    }

    Node nothingToShow(ChangeList list) {
        if (!model.filters().filter().get().equals(Filter.NONE)) {
            return Placeholder.of(
                    Feather.FILTER,
                    Text.of("changes.noMatch"),
                    Text.of("changes.noMatch.next"),
                    Ui.button("clear-filters", Text.of("filter.clear"), null, model.filters()::reset));
        }
        VersionRange range = model.range().get();
        if (list.findings().gaps().stream()
                        .mapToLong(gap -> gap.versions().size())
                        .sum()
                < range.size()) {
            return Placeholder.of(
                    Feather.INBOX,
                    list.findings().gaps().isEmpty()
                            ? Text.of("changes.empty", range.inWords())
                            : Text.of("changes.emptyBesideGaps"),
                    Text.of(list.view() == ViewKind.NET ? "changes.empty.net" : "changes.empty.next"));
        }
        List<Node> actions = new ArrayList<>();
        if (canReconstruct()) {
            actions.add(Ui.styled(
                    Ui.button(
                            "reconstruct-now",
                            Text.of("reconstruct.label"),
                            Feather.TOOL,
                            () -> model.reconstruct().set(true)),
                    Styles.ACCENT));
        }
        if (!table.now().table().feedOn()) {
            actions.add(Ui.button("switch-on", Text.of("feed.switchOn"), null, switchFeedOn));
        }
        return Placeholder.of(
                Feather.EYE_OFF,
                Text.of(
                        "changes.unreadable",
                        range.inWords(),
                        list.findings().gaps().get(0).coverage().reason()),
                canReconstruct() ? Text.of("reconstruct.hint") : Text.of("changes.unreadable.next"),
                actions.toArray(Node[]::new));
    }

    private boolean canReconstruct() {
        return !model.reconstruct().get()
                && table.now().commits(model.range().get()).stream()
                        .anyMatch(commit -> commit.canBeReconstructed()
                                && commit.footprint().files() > 0);
    }

    /** This comes and goes, so it stands below the grid, where that moves nothing under the pointer. */
    void showProgress(Notice progress) {
        if (!(model.state().get() instanceof ChangesModel.State.Showing showing) || showing.complete()) {
            progress.clear();
        } else if (model.busy().get()) {
            progress.say(
                    Notice.Tone.INFO,
                    model.progress().get() < 0
                            ? Text.of("changes.working")
                            : Text.of("changes.readingOlder", model.progress().get()),
                    cancelButton());
        } else {
            progress.say(
                    Notice.Tone.WARNING,
                    Text.of("changes.partial"),
                    Ui.button("read-rest", Text.of("changes.readRest"), null, model::load));
        }
    }

    void showRemarks(Notice remarks) {
        if (!(model.state().get() instanceof ChangesModel.State.Showing showing)) {
            remarks.clear();
        } else {
            List<Gap> gaps = showing.list().findings().gaps();
            List<String> words =
                    new ArrayList<>(gaps.stream().limit(3).map(Gap::inWords).toList());
            if (gaps.size() > words.size()) {
                words.add(Text.of("changes.moreGaps", gaps.size() - words.size()));
            }
            words.addAll(showing.list().remarks());
            List<String> disagreements = showing.list().findings().disagreements();
            disagreements.stream().limit(1).forEach(words::add);
            if (disagreements.size() > 1) {
                words.add(Text.of("remark.metrics.more", disagreements.size() - 1));
            }
            words.addAll(new QuotedNames(
                            model.filters().filter().get().where(),
                            showing.list().columns())
                    .remarks());
            boolean said = showing.list().rows() == 0
                    && gaps.size() == 1
                    && gaps.get(0).versions().equals(model.range().get());
            if (words.isEmpty() || said) {
                remarks.clear();
            } else {
                Node[] actions = canReconstruct()
                        ? new Node[] {
                            Ui.button(
                                    "reconstruct-gaps",
                                    Text.of("reconstruct.label"),
                                    Feather.TOOL,
                                    () -> model.reconstruct().set(true))
                        }
                        : new Node[0];
                remarks.say(
                        gaps.isEmpty()
                                        && disagreements.isEmpty()
                                        && showing.list().findings().duplicateKeys() == 0
                                ? Notice.Tone.INFO
                                : Notice.Tone.WARNING,
                        String.join(" ", words),
                        actions);
            }
        }
    }
}
