package app.tidemark.ui.live;

import app.tidemark.model.Address;
import app.tidemark.model.Destination;
import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.storage.TypedPath;
import app.tidemark.storage.remote.Connections;
import app.tidemark.stream.sink.Targets;
import app.tidemark.ui.common.ColumnPicker;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Dialogs;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.PathField;
import app.tidemark.ui.common.Ui;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Spinner;
import javafx.scene.layout.VBox;

/** Asks where a tail should write. */
record SendToDialog(Desk context, Subject adapter, Consumer<Destination> chosen) {
    private static final int OPTIMIZE_EVERY = 10;

    void show(Destination.Kind kind) {
        PathField path = PathField.forFolder("target-path", Text.of("sendTo.folder"));
        VBox form = Ui.column(
                "form",
                Ui.muted(
                        kind == Destination.Kind.APPEND || adapter.kind().isEmpty()
                                ? kind.guarantee()
                                : Text.of(
                                        kind == Destination.Kind.MIRROR
                                                ? "sendTo.upsertGuarantee"
                                                : "sendTo.jsonLinesGuarantee")),
                Ui.column("fact", Ui.label(Text.of("sendTo.folder")), path));
        Function<Path, Destination> build = switch (kind) {
            case APPEND -> appendOptions(form);
            case MIRROR -> mirrorOptions(form);
            case JSON_LINES, SCREEN -> Destination::jsonLines;
        };
        Connections connections = context.services().connections();
        boolean mayBeRemote = kind != Destination.Kind.JSON_LINES;
        Notice warning = new Notice("target-warning");
        form.getChildren().add(warning);
        Listeners.onChange(
                () -> {
                    Optional.of(path.text().get())
                            .filter(typed -> mayBeRemote)
                            .flatMap(Address.Store::namedBy)
                            .ifPresentOrElse(
                                    store -> warning.say(Notice.Tone.WARNING, store.writeWarning()), warning::clear);
                    Dialogs.fit(warning);
                },
                path.text());
        context.dialogs()
                .askAndWork(
                        kind.label(),
                        form,
                        Text.of("sendTo.accept"),
                        context.tasks().newLane(),
                        () -> {
                            String typed = path.text().get();
                            Destination wanted = build.apply(
                                    mayBeRemote ? TypedPath.toCreate(typed, connections) : TypedPath.toCreate(typed));
                            Consumer<Destination> check = adapter.targetCheck();
                            return cancellation -> {
                                Destination destination = Targets.resolved(wanted, connections);
                                check.accept(destination);
                                return destination;
                            };
                        },
                        chosen);
    }

    private Function<Path, Destination> appendOptions(VBox form) {
        CheckBox mergeSchema = new CheckBox(Text.of("sendTo.mergeSchema"));
        // A field of JSON can turn up at any time.
        mergeSchema.setSelected(adapter.kind().isPresent());
        CheckBox optimize = new CheckBox(Text.of("sendTo.optimize"));
        Spinner<Integer> every = new Spinner<>(1, 10_000, OPTIMIZE_EVERY);
        every.setPrefWidth(100);
        every.setAccessibleText(optimize.getText());
        every.disableProperty().bind(optimize.selectedProperty().not());
        form.getChildren().addAll(mergeSchema, Ui.row("buttons", optimize, every));
        return target ->
                Destination.append(target, mergeSchema.isSelected(), optimize.isSelected() ? every.getValue() : 0);
    }

    private Function<Path, Destination> mirrorOptions(VBox form) {
        ColumnPicker key = new ColumnPicker(adapter.columns(), adapter.key());
        form.getChildren().addAll(Ui.label(Text.of("sendTo.key")), key);
        return target -> {
            if (key.ticked().isEmpty()) {
                throw Problem.of("problem.mirror.noKey");
            }
            return Destination.mirror(target, key.ticked());
        };
    }
}
