package app.tidemark.ui.code;

import app.tidemark.model.Text;
import app.tidemark.teach.code.Dialect;
import app.tidemark.teach.code.Snippet;
import app.tidemark.ui.common.Display;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Segments;
import app.tidemark.ui.common.Ui;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Shows the Spark code that is equivalent to a screen, and highlights the lines that changed last. */
final class CodePanel extends VBox {
    private final SourceArea source;
    private final ObjectProperty<Dialect> wanted = new SimpleObjectProperty<>();
    private final ObjectProperty<Dialect> dialect = new SimpleObjectProperty<>();
    private final ObservableValue<Snippet> snippet;
    private String text = "";

    CodePanel(String id, Display display, ObservableValue<Snippet> snippet) {
        this.snippet = snippet;
        source = Ui.growing(new SourceArea(id, Text.of("code.button"), false));
        wanted.bind(display.dialect());
        List<Dialect> offered = snippet.getValue().dialects();
        Listeners.watch(
                () -> {
                    text = "";
                    dialect.set(offered.contains(wanted.get()) ? wanted.get() : offered.get(0));
                    show();
                },
                wanted);
        Listeners.onChange(this::show, snippet);
        getStyleClass().add("code-panel");
        setMinSize(0, 0);
        HBox dialects = Segments.of("code", offered, Dialect::title, dialect, display.dialect()::set);
        Button copy = Ui.iconButton("code-copy", Text.of("action.copy"), Feather.COPY, () -> Ui.copy(text));
        Ui.add(this, Ui.row("code-bar", dialects, Ui.spacer(), copy), source);
    }

    private void show() {
        String next = snippet.getValue().in(dialect.get());
        if (!next.equals(text)) {
            Set<String> before = text.lines().map(String::strip).collect(Collectors.toSet());

            source.show(next.stripTrailing(), dialect.get().syntax());
            source.lightLines(line -> !before.isEmpty() && !line.isBlank() && !before.contains(line.strip()));
            text = next;
        }
    }

    void light(String wanted) {
        source.light(wanted);
    }

    void dispose() {
        source.dispose();
    }
}
