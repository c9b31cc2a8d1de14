package app.tidemark.ui.connect;

import app.tidemark.i18n.Text;
import app.tidemark.source.ConfigField;
import app.tidemark.source.ConfigValues;
import app.tidemark.source.SourceKind;
import app.tidemark.source.SourceRegistry;
import app.tidemark.tail.SourceConnection;
import app.tidemark.ui.control.FormGrid;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The form for a connection to a source, with the fields that its kind defines. A saved secret is never shown. */
final class SourceForm extends VBox {
    private final SourceKind kind;
    private final Optional<SourceConnection> saved;
    private final String id;
    private final Map<String, String> typed = new HashMap<>();
    private final TextField name = Nodes.withId(new TextField(), "connection-name");
    private final FormGrid fields = new FormGrid();
    private final NoticeBar caveat = new NoticeBar("connection-caveat");
    private final ReadOnlyIntegerWrapper edits = new ReadOnlyIntegerWrapper();
    private TextField feed = new TextField();

    SourceForm(SourceKind kind, Optional<SourceConnection> saved) {
        this.kind = kind;
        this.saved = saved;
        id = saved.map(SourceConnection::id).orElseGet(() -> UUID.randomUUID().toString());
        saved.ifPresent(connection -> typed.putAll(connection.settings()));
        name.setText(saved.map(SourceConnection::name).orElse(""));
        name.setPromptText(Text.of("source.name.hint"));
        getStyleClass().add("form");
        getChildren().addAll(fields, caveat);
        layOut();
    }

    private void layOut() {
        fields.clear();
        for (ConfigField configField : kind.configFields(new ConfigValues(typed))) {
            Node control = configField.choices().isEmpty() ? text(configField) : choice(configField);
            fields.add(configField.label(), Nodes.withId(control, "source-" + configField.id()));
        }
        fields.add(Text.of("connection.name"), name);
        SourceConnection draft = new SourceConnection(id, "", kind.id(), new ConfigValues(typed).settings());
        caveat.showUnlessEmpty(NoticeBar.Level.INFO, kind.caveat(draft));
    }

    private Node text(ConfigField configField) {
        TextField field = configField.isSecret() ? new PasswordField() : new TextField();
        field.setText(typed.getOrDefault(configField.id(), ""));
        field.setPromptText(Text.of(
                configField.isSecret() && keepsSecret() ? "connection.unchanged" : configField.key() + ".hint"));
        boolean isFeed = configField.id().equals(SourceConnection.FEED);
        field.textProperty().subscribe((before, text) -> {
            typed.put(configField.id(), text);
            edits.set(edits.get() + (isFeed ? 0 : 1));
        });
        feed = isFeed ? field : feed;
        return field;
    }

    /** The saved secret is kept only for the same sign-in method, or it could be sent where it was not meant to go. */
    private boolean keepsSecret() {
        Function<ConfigValues, List<ConfigField>> secrets = values ->
                kind.configFields(values).stream().filter(ConfigField::isSecret).toList();
        return saved.filter(before -> secrets.apply(new ConfigValues(before.settings()))
                        .equals(secrets.apply(new ConfigValues(typed))))
                .isPresent();
    }

    private Node choice(ConfigField configField) {
        ComboBox<String> box =
                Nodes.comboBox(configField.choices(), choice -> Text.of(configField.key() + "." + choice));
        box.setValue(new ConfigValues(typed).choice(configField));
        box.valueProperty().subscribe((before, choice) -> {
            typed.put(configField.id(), choice);
            edits.set(edits.get() + 1);
            // Deferred, because the combo box is still handling its change.
            Platform.runLater(() -> {
                layOut();
                Optional.ofNullable(lookup("#source-" + configField.id())).ifPresent(Node::requestFocus);
            });
        });
        return box;
    }

    /** Changes on every edit that makes a connection test out of date. */
    ReadOnlyIntegerProperty edits() {
        return edits.getReadOnlyProperty();
    }

    void setFeed(String name) {
        feed.setText(name);
    }

    /** Captures the input. Apply the returned function in the background, since it may wait for the keychain. */
    Function<SourceRegistry, SourceRegistry.Draft> read() {
        ConfigValues values = new ConfigValues(typed);
        String title = name.getText();
        if (saved.isPresent() && !keepsSecret()) {
            kind.configFields(values).stream().filter(ConfigField::isSecret).forEach(values::required);
        }
        return sources -> sources.draft(id, title, kind, values);
    }
}
