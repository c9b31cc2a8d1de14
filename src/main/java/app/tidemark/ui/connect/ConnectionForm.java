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
import app.tidemark.ui.control.Listeners;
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

/** The form for a connection to object storage. A saved secret is never shown, and a blank field keeps it. */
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

    /** The values in the form, before blank secret fields are filled from the saved secret. */
    record Entry(Connection connection, Secret typed, Optional<Connection> saved) {
        /** The typed secret, completed from the saved one. This may block on the keychain. */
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
        Listeners.watch(this::layOutPlace, store);
        Listeners.watch(this::layOutSecrets, signIn.valueProperty());
        Listeners.onChange(
                () -> StoreProvider.mentionedIn(address.getText()).ifPresent(store::set), address.textProperty());
        // A custom endpoint seldom has a host name for each bucket, so it defaults to path-style access.
        endpoint.textProperty().addListener((text, before, now) -> {
            if (before.isEmpty() != now.isEmpty()) {
                pathStyle.setSelected(!now.isEmpty());
            }
        });
        Runnable warn = () -> warning.showUnlessEmpty(
                NoticeBar.Level.WARNING, writable.isSelected() ? store.get().writeWarning() : "");
        Listeners.onChange(warn, writable.selectedProperty(), store);
    }

    private static TextField field(String id, TextField field) {
        return Nodes.withId(field, "connection-" + id);
    }

    void showNew(Optional<Address> root) {
        StoreProvider kind = root.map(Address::store).orElse(StoreProvider.all().get(0));
        String newId = UUID.randomUUID().toString();
        String location = root.map(Address::toString).orElse("");
        Connection blank = new Connection(
                newId, "", location, "", "", false, kind.signIns().get(0), "", "", false);
        show(blank, Optional.empty(), kind);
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
        Node stores = SegmentedButtons.of(
                "store", StoreProvider.all(), each -> each.labels().title(), store, store::set);
        place.add(Text.of("connection.store"), stores);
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
            String prompt = secret.equals(token) ? Text.of("connection.optional") : "";
            secret.setPromptText(kept ? Text.of("connection.unchanged") : prompt);
        }
        secrets.clear();
        String variables = store.get().variablesLabel();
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
                secrets.add("", Nodes.paragraph(Text.of("connection.variables", variables), "fact-name"));
            case ANONYMOUS -> secrets.add("", Nodes.paragraph(Text.of("connection.anonymous"), "fact-name"));
        }
    }

    private static String keyLabel(Connection.SignIn way) {
        return way == Connection.SignIn.KEYS
                ? Text.of("connection.key")
                : way == Connection.SignIn.PRINCIPAL ? Text.of("connection.clientSecret") : way.label();
    }

    /** Runs an action on every edit that makes a connection test out of date. */
    void onEdit(Runnable action) {
        Listeners.onChange(action, address.textProperty(), endpoint.textProperty(), signIn.valueProperty());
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
        String title = name.getText().isBlank() ? root.bucket() : name.getText().strip();
        String url = EndpointParser.parse(endpoint.getText());
        String tenantId = way == Connection.SignIn.PRINCIPAL ? required(tenant, Text.of("connection.tenant")) : "";
        boolean byPath = hasRegion && pathStyle.isSelected();
        Connection connection = new Connection(
                id, title, root.toString(), url, area, byPath, way, who, tenantId, writable.isSelected());
        return new Entry(connection, Secret.parse(keyId.getText(), key.getText(), token.getText()), saved);
    }

    private static String required(TextField field, String label) {
        if (UserInput.clean(field.getText()).isEmpty()) {
            throw ErrorCode.CONNECTION_MISSING.exception(label);
        }
        return UserInput.clean(field.getText());
    }
}
