package app.tidemark.ui.files;

import app.tidemark.changes.Changes;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Quantities;
import app.tidemark.model.Syntax;
import app.tidemark.model.Text;
import app.tidemark.teach.files.FileEntry;
import app.tidemark.teach.files.JsonPreview;
import app.tidemark.ui.code.SourceArea;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.RowsHolder;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import app.tidemark.ui.grid.Grid;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.VBox;

/** Shows one file: its kind, the purpose of that kind, and its JSON or its rows. */
final class FilePreview extends VBox implements AutoCloseable {
    private final Desk context;
    private final Lane runner;
    private final Label kind = Ui.named(Ui.label("", "panel-title"), "file-kind");
    private final Label facts = Ui.label("", "fact-name");
    private final Label explanation = Ui.named(Ui.paragraph(""), "file-explanation");
    private final Notice notice = new Notice("file-notice");
    private final StatePane content = Ui.growing(new StatePane());
    private final SourceArea json = new SourceArea("file-json", Text.of("files.content"), false);
    private final Grid grid;
    private String wanted = "";

    private final RowsHolder rows = new RowsHolder();

    FilePreview(Desk context) {
        this.context = context;
        runner = context.tasks().newLane();
        grid = new Grid(context, "file-grid");
        json.setWrapping(true);
        facts.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);

        setMinSize(0, 0);
        Ui.add(this, Ui.column("panel file-head", Ui.column("fact", kind, facts), explanation), notice, content);
    }

    void show(FileEntry entry) {
        kind.setText(entry.kind().label());
        explanation.setText(entry.kind().explanation());
        facts.setText(
                entry.isFolder()
                        ? Words.place(entry.path())
                        : entry.name() + " · " + Quantities.sizeInWords(entry.bytes()) + " · "
                                + Words.time(entry.modified()));
        runner.cancel();
        notice.clear();
        grid.clear();
        content.clear();
        if (entry.kind().isJson()) {
            runner.start(cancellation -> JsonPreview.of(entry.path()), this::showJson, content::showError);
        } else if (entry.isParquet()) {
            content.showLoading(Text.of("changes.reading", entry.kind().label()), context.sparkStartingText());
            runner.start(
                    cancellation -> rows.replace(
                                    () -> context.services().changes().rowsIn(entry.path(), cancellation))
                            .list("", Optional.empty(), cancellation),
                    this::showRows,
                    content::showError);
        }
    }

    private void showJson(JsonPreview preview) {
        json.show(preview.text(), Syntax.JSON);
        content.showContent(json);
        json.light(wanted);
        if (preview.cut()) {
            notice.say(Notice.Tone.INFO, Text.of("files.textTruncated", Quantities.sizeInWords(JsonPreview.MAX_BYTES)));
        }
    }

    /** Highlights the lines that contain the text, in this and later JSON files. */
    void setWanted(String text) {
        wanted = text;
        json.light(wanted);
    }

    private void showRows(ChangeList list) {
        grid.show(list, Grid.Look.PLAIN, Grid.Place.TOP);
        content.showContent(grid);
        if (list.rows() >= Changes.MAX_FILE_ROWS) {
            notice.say(Notice.Tone.INFO, Text.of("files.rowsTruncated", Changes.MAX_FILE_ROWS));
        }
    }

    @Override
    public void close() {
        grid.clear();
        json.dispose();
        runner.cancel();
        runner.afterwards(rows::release);
    }
}
