package app.tidemark.ui.files;

import app.tidemark.log.CommitFiles;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.teach.files.FileEntry;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Screen;
import app.tidemark.ui.common.ScreenTarget;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.VersionStepper;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;

/** The Files screen. */
public final class FilesView extends Screen {
    private final TableModel table;
    private final FilesModel model;
    private final FileTree tree;
    private final FilePreview preview;
    private final Label summary = Ui.named(Ui.label(""), "files-summary");

    public FilesView(Desk context, TableModel table) {
        this.table = table;
        model = new FilesModel(context, table, () -> Ui.isShowing(this));
        tree = new FileTree(model);
        preview = new FilePreview(context);
        Notice notice = new Notice("files-notice");
        SplitPane split = Ui.growing(new SplitPane(tree, preview));
        split.setDividerPositions(0.41);
        split.setMinHeight(0);
        VersionStepper version = new VersionStepper("files", table, model.version(), notice::showDismissible);
        Ui.add(this, Ui.row("toolbar first last", Ui.fixed(Text.of("files.version")), version, summary), notice, split);
        status().set(Text.of("files.status"));
        Listeners.watch(
                () -> preview.show(tree.chosen().get().orElse(FileEntry.ofTable(table.location()))), tree.chosen());
        Listeners.onChange(() -> model.scan().get().ifPresent(this::summarise), model.scan());
        Listeners.onChange(() -> model.problem().get().ifPresentOrElse(notice::say, notice::clear), model.problem());
        model.refresh();
    }

    private void summarise(FilesModel.Scan scan) {
        CommitFiles files = scan.touched();
        table.now()
                .commits(VersionRange.of(scan.version()))
                .forEach(commit -> summary.setText(Text.of(
                                "files.summary",
                                commit.operation(),
                                files.added().size(),
                                files.removed().size(),
                                files.changeFiles().size())
                        + (scan.missing() > 0 ? " · " + Text.of("files.missing", scan.missing()) : "")));
    }

    @Override
    public void showTarget(ScreenTarget target) {
        model.version().set(target.versions().to());
        preview.setWanted(target.highlight());
        target.file().ifPresent(file -> model.find(file, tree::reveal));
    }

    @Override
    public void focusSearch() {
        tree.requestFocus();
    }

    @Override
    public void close() {
        model.close();
        preview.close();
    }
}
