package app.tidemark.ui.files;

import app.tidemark.log.CommitFiles;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.teach.files.FileEntry;
import app.tidemark.teach.lesson.Look;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Screen;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.VersionStepper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.VBox;

/** The Files screen. */
public final class FilesView implements Screen {
    private final TableModel table;
    private final FilesModel model;
    private final FileTree tree;
    private final FilePreview preview;
    private final Label summary = Ui.named(Ui.label(""), "files-summary");
    private final StringProperty status = new SimpleStringProperty(Text.of("files.status"));
    private final VBox root = Ui.column("screen");

    public FilesView(Desk desk, TableModel table) {
        this.table = table;
        model = new FilesModel(desk, table, () -> Ui.isShowing(root));
        tree = new FileTree(model);
        preview = new FilePreview(desk);
        Notice notice = new Notice("files-notice");
        SplitPane split = Ui.growing(new SplitPane(tree, preview));
        split.setDividerPositions(0.41);
        split.setMinHeight(0);
        root.getChildren()
                .addAll(
                        Ui.styled(
                                Ui.row(
                                        "toolbar",
                                        Ui.fixed(Text.of("files.version")),
                                        new VersionStepper(
                                                "files",
                                                table,
                                                model.version(),
                                                problem -> notice.say(problem, notice.dismissButton())),
                                        summary),
                                "first",
                                "last"),
                        notice,
                        split);
        Ui.watch(() -> preview.show(tree.chosen().get().orElse(FileEntry.ofTable(table.location()))), tree.chosen());
        Ui.onChange(() -> model.scan().get().ifPresent(this::summarise), model.scan());
        Ui.onChange(() -> model.problem().get().ifPresentOrElse(notice::say, notice::clear), model.problem());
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
    public void follow(Look look, VersionRange versions) {
        model.version().set(versions.to());
        preview.setWanted(look.find());
        look.file().ifPresent(file -> model.find(file, tree::reveal));
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public ObservableValue<String> status() {
        return status;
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
