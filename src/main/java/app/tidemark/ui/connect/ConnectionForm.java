package app.tidemark.ui.connect;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.parse.PathParser;
import app.tidemark.storage.remote.Address;
import app.tidemark.storage.remote.Connection;
import app.tidemark.storage.remote.ConnectionRegistry;
import app.tidemark.storage.remote.EndpointParser;
import app.tidemark.storage.remote.Secret;
import app.tidemark.storage.remote.StoreProvider;
import app.tidemark.text.UserInput;
import app.tidemark.ui.control.FormGrid;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import app.tidemark.ui.control.SegmentedButtons;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The fields of one connection. A saved secret is never shown: a field that is left blank keeps it. */
final class ConnectionForm extends VBox {
    private final ObjectProperty<StoreProvider> store =
            new SimpleObjectProperty<>(StoreProvider.all().get(0));
    private final TextField name = field("name", new TextField());
    private final TextField address = field("address", new TextField());
    private final TextField endpoint = field("endpoint", new TextField());
    private final TextField region = field("region", new TextField());
    private final TextField user = field("user", new TextField());
    private final TextField tenant = field("tenant", new TextField());
    private final TextField keyId = field("key-id", new TextField());
    private final TextField key = field("key", new PasswordField());
    private final TextField token = field("token", new PasswordField());
    private final CheckBox pathStyle =
            Nodes.fixedWidth(Nodes.withId(new CheckBox(Text.of("connection.pathStyle")), "connection-path-style"));
    private final CheckBox writable = Nodes.withId(new CheckBox(Text.of("connection.writable")), "connection-writable");
    private final ComboBox<Connection.SignIn> signIn =
            Nodes.withId(Nodes.comboBox(List.of(), Connection.SignIn::label), "connection-sign-in");
    private final FormGrid place = new FormGrid();
    private final FormGrid secrets = new FormGrid();
    private final NoticeBar warning = new NoticeBar("connection-warning");
    private Optional<Connection> saved = Optional.empty();
    private String id = "";

    /** What was typed, before any saved secret fills its blanks. */
    record Entry(Connection connection, Secret typed, Optional<Connection> saved) {
        /** May wait for the keychain. */
        Secret secret(ConnectionRegistry connections) {
            Connection.SignIn way = connection.signIn();
            Secret secret = typed.or(saved.filter(before -> way.hasSecret() && before.signIn() == way)
                    .flatMap(connections::secretOf)
                    .orElse(Secret.NONE));
            if (way == Connection.SignIn.KEYS && secret.keyId().isEmpty()) {
                throw ErrorCode.CONNECTION_MISSING.exception(Text.of("connection.keyId"));
            }
            if (way.hasSecret() && secret.key().isEmpty()) {
                throw ErrorCode.CONNECTION_MISSING.exception(keyLabel(way));
            }
            return secret;
        }
    }

    ConnectionForm() {
        getStyleClass().add("form");

        region.setPromptText(Text.of("connection.region"));
        region.setAccessibleText(region.getPromptText());
        region.setPrefColumnCount(7);
        name.setPromptText(Text.of("connection.name.hint"));
        getChildren().addAll(place, secrets, writable, warning);
        Nodes.watch(this::layOutPlace, store);
        Nodes.watch(this::layOutSecrets, signIn.valueProperty());
        Nodes.onChange(
                () -> StoreProvider.mentionedIn(address.getText()).ifPresent(store::set), address.textProperty());
        // Stores other than Amazon's seldom have a host name for each bucket.
        endpoint.textProperty().addListener((text, before, now) -> {
            if (before.isEmpty() != now.isEmpty()) {
                pathStyle.setSelected(!now.isEmpty());
            }
        });
        Nodes.onChange(
                () -> {
                    if (writable.isSelected()) {
                        warning.show(NoticeBar.Level.WARNING, store.get().writeWarning());
                    } else {
                        warning.clear();
                    }
                },
                writable.selectedProperty(),
                store);
    }

    private static TextField field(String id, TextField field) {
        return Nodes.withId(field, "connection-" + id);
    }

    void showNew(Optional<Address> root) {
        StoreProvider kind = root.map(Address::store).orElse(StoreProvider.all().get(0));
        show(
                new Connection(
                        UUID.randomUUID().toString(),
                        "",
                        root.map(Address::toString).orElse(""),
                        "",
                        "",
                        false,
                        kind.signIns().get(0),
                        "",
                        "",
                        false),
                Optional.empty(),
                kind);
    }

    void show(Connection connection) {
        show(connection, Optional.of(connection), connection.address().store());
    }

    private void show(Connection connection, Optional<Connection> before, StoreProvider kind) {
        saved = before;
        id = connection.id();
        store.set(kind);
        name.setText(connection.name());
        address.setText(connection.root());
        endpoint.setText(connection.endpoint());
        region.setText(connection.region());
        pathStyle.setSelected(connection.pathStyle());
        signIn.setValue(connection.signIn());
        user.setText(connection.user());
        tenant.setText(connection.tenant());
        writable.setSelected(connection.writable());
        layOutSecrets();
    }

    private void layOutPlace() {
        boolean hasRegion = store.get().hasOtherVendors();
        boolean typing = address.isFocused();
        address.setPromptText(store.get().labels().addressPrompt());
        endpoint.setPromptText(store.get().labels().endpointPrompt());
        place.clear();
        place.add(
                Text.of("connection.store"),
                SegmentedButtons.of(
                        "store", StoreProvider.all(), kind -> kind.labels().title(), store, store::set));
        place.add(Text.of("connection.address"), address);
        place.add(Text.of("connection.name"), name);
        place.add(Text.of("connection.endpoint"), endpoint, hasRegion ? new Node[] {region, pathStyle} : new Node[0]);
        place.add(Text.of("connection.signIn"), signIn);
        signIn.getItems().setAll(store.get().signIns());
        signIn.setValue(signIn.getItems().get(0));
        if (typing) {
            address.requestFocus();
            address.end();
        }
    }

    private void layOutSecrets() {
        Connection.SignIn way = Objects.requireNonNullElse(signIn.getValue(), Connection.SignIn.ANONYMOUS);
        boolean kept = saved.filter(before -> before.signIn() == way).isPresent();
        for (TextField secret : List.of(keyId, key, token)) {
            secret.clear();
            secret.setPromptText(
                    kept
                            ? Text.of("connection.unchanged")
                            : secret.equals(token) ? Text.of("connection.optional") : "");
        }
        secrets.clear();
        switch (way) {
            case KEYS -> {
                secrets.add(Text.of("connection.keyId"), keyId);
                secrets.add(keyLabel(way), key);
                secrets.add(Text.of("connection.token"), token);
            }
            case PRINCIPAL -> {
                secrets.add(Text.of("connection.tenant"), tenant);
                secrets.add(Text.of("connection.clientId"), user);
                secrets.add(keyLabel(way), key);
            }
            case ACCOUNT_KEY, SAS -> secrets.add(keyLabel(way), key);
            case PROFILE -> secrets.add(way.label(), user);
            case ENVIRONMENT ->
                secrets.add(
                        "",
                        Nodes.paragraph(
                                Text.of("connection.variables", store.get().variablesLabel()), "fact-name"));
            case ANONYMOUS -> secrets.add("", Nodes.paragraph(Text.of("connection.anonymous"), "fact-name"));
        }
    }

    private static String keyLabel(Connection.SignIn way) {
        return way == Connection.SignIn.KEYS
                ? Text.of("connection.key")
                : way == Connection.SignIn.PRINCIPAL ? Text.of("connection.clientSecret") : way.label();
    }

    /** Runs an action whenever what a test would reach has changed. */
    void onEdit(Runnable action) {
        Nodes.onChange(action, address.textProperty(), endpoint.textProperty(), signIn.valueProperty());
    }

    Entry read() {
        boolean hasRegion = store.get().hasOtherVendors();
        Connection.SignIn way = signIn.getValue();
        Address root = PathParser.address(address.getText())
                .or(() -> PathParser.address(
                        store.get().scheme() + "://" + required(address, Text.of("connection.address"))))
                .orElseThrow(() -> ErrorCode.ADDRESS_BUCKET.exception());
        String area = hasRegion ? UserInput.clean(region.getText()).toLowerCase(Locale.ROOT) : "";
        if (!area.matches("[a-z0-9_-]*")) {
            throw ErrorCode.CONNECTION_REGION.exception(area);
        }
        String who = switch (way) {
            case PROFILE -> user.getText().isBlank() ? "default" : UserInput.clean(user.getText());
            case PRINCIPAL -> required(user, Text.of("connection.clientId"));
            default -> "";
        };
        return new Entry(
                new Connection(
                        id,
                        name.getText().isBlank()
                                ? root.bucket()
                                : name.getText().strip(),
                        root.toString(),
                        EndpointParser.parse(endpoint.getText()),
                        area,
                        hasRegion && pathStyle.isSelected(),
                        way,
                        who,
                        way == Connection.SignIn.PRINCIPAL ? required(tenant, Text.of("connection.tenant")) : "",
                        writable.isSelected()),
                Secret.parse(keyId.getText(), key.getText(), token.getText()),
                saved);
    }

    private static String required(TextField field, String label) {
        if (UserInput.clean(field.getText()).isEmpty()) {
            throw ErrorCode.CONNECTION_MISSING.exception(label);
        }
        return UserInput.clean(field.getText());
    }
}
