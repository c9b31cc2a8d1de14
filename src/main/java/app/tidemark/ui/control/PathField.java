package app.tidemark.ui.control;

import app.tidemark.i18n.Text;
import java.io.File;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.StringProperty;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.kordamp.ikonli.feather.Feather;

/** A field for a typed or pasted path, with the system's chooser beside it. */
public final class PathField extends HBox {
    private final TextField field = new TextField();

    private PathField(String id, String prompt, Function<Window, Optional<File>> choose) {
        getStyleClass().add("buttons");
        field.setId(id);
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        Runnable browse = () -> choose.apply(getScene().getWindow()).ifPresent(file -> {
            field.setText(file.getPath());
            field.requestFocus();
            field.end();
        });
        Nodes.add(this, Nodes.growing(field), Nodes.button("browse", Text.of("action.browse"), Feather.FOLDER, browse));
    }

    public static PathField forFolder(String id, String prompt) {
        return new PathField(id, prompt, window -> Optional.ofNullable(new DirectoryChooser().showDialog(window)));
    }

    public static PathField forFile(String id, String prompt) {
        return new PathField(id, prompt, window -> Optional.ofNullable(new FileChooser().showOpenDialog(window)));
    }

    public static PathField forNewFile(String id, String prompt, Supplier<String> suggestedName) {
        return new PathField(id, prompt, window -> {
            FileChooser chooser = new FileChooser();
            chooser.setInitialFileName(suggestedName.get());
            return Optional.ofNullable(chooser.showSaveDialog(window));
        });
    }

    public StringProperty text() {
        return field.textProperty();
    }
}
