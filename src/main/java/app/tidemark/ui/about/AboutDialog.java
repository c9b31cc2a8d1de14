package app.tidemark.ui.about;

import app.tidemark.model.Quantities;
import app.tidemark.model.Text;
import app.tidemark.ui.common.AppIcon;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The About dialog: the versions that a bug report needs, and each library with its licence. */
public record AboutDialog(Desk context) {
    public void show() {
        List<Library> libraries = Library.all();
        String title = Text.of("app.name") + " " + context.services().version();
        String versions = String.join(
                " · ",
                "Apache Spark " + versionOf(libraries, "spark-sql_"),
                "Delta Lake " + versionOf(libraries, "delta-spark_"),
                "JavaFX " + versionOf(libraries, "javafx-controls"),
                "Java " + System.getProperty("java.version"),
                System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                Text.of(
                        "about.memory",
                        Quantities.sizeInWords(Runtime.getRuntime().maxMemory())));
        TextArea texts = Ui.named(Ui.styled(new TextArea(), "mono"), "about-licence");
        texts.setEditable(false);
        texts.setWrapText(true);
        texts.setPrefRowCount(6);
        texts.setText(Text.of("about.choose") + "\n"
                + Text.of("about.runtime", Path.of(System.getProperty("java.home"), "legal")));
        texts.setAccessibleText(Text.of("about.licence"));
        Button copy = Ui.iconButton(
                "about-copy", Text.of("about.copy"), Feather.COPY, () -> Ui.copy(title + " · " + versions));
        VBox content = Ui.column(
                "form",
                Ui.row("buttons", AppIcon.view(48), Ui.paragraph(Text.of("about.text"))),
                Ui.row("buttons", Ui.named(Ui.muted(versions), "about-versions"), copy),
                Ui.growing(table(libraries, texts)),
                texts);
        content.setPrefWidth(760);
        context.dialogs().tell(title, content);
    }

    private static String versionOf(List<Library> libraries, String artifactStart) {
        return libraries.stream()
                .filter(library -> library.artifact().startsWith(artifactStart))
                .findFirst()
                .orElseThrow()
                .version();
    }

    private TableView<Library> table(List<Library> libraries, TextArea texts) {
        TableView<Library> table = Ui.named(
                Ui.styled(new TableView<>(FXCollections.observableArrayList(libraries)), Styles.DENSE),
                "about-libraries");
        table.setAccessibleText(Text.of("about.libraries"));
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        table.setPrefHeight(200);
        table.getColumns().add(column("about.library", 280, Library::artifact));
        table.getColumns().add(column("about.version", 120, Library::version));
        table.getColumns().add(column("about.licence", 300, Library::licence));
        Lane reading = context.tasks().newLane();
        table.getSelectionModel().selectedItemProperty().addListener((selected, before, library) -> {
            if (library != null) {
                reading.start(
                        cancellation -> library.legalTexts(),
                        found -> texts.setText(library.group() + ":" + library.artifact() + "\n" + library.homePage()
                                + "\n\n" + (found.isEmpty() ? Text.of("about.noText") : found)),
                        problem -> texts.setText(problem.inFull()));
            }
        });
        return table;
    }

    private static TableColumn<Library, String> column(String key, double width, Function<Library, String> value) {
        TableColumn<Library, String> column = new TableColumn<>(Text.of(key));
        column.setPrefWidth(width);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(value.apply(cell.getValue())));
        return column;
    }
}
