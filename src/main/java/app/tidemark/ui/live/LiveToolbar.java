package app.tidemark.ui.live;

import app.tidemark.model.Destination;
import app.tidemark.model.Lag;
import app.tidemark.model.PositionParser;
import app.tidemark.model.TableLocation;
import app.tidemark.model.TailStart;
import app.tidemark.model.Text;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Live toolbar: the buttons that control a tail, the menus that configure it, and its lag. */
final class LiveToolbar extends HBox implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(250);

    private final Desk context;
    private final Subject adapter;
    private final LiveModel model;
    private final Button run;
    private final Button stop;
    private final MenuButton start = menu("live-from");
    private final MenuButton sendTo = Ui.styled(menu("live-send"), "control-send-to");
    private final Label behind = Ui.named(Ui.fixed("", "pill"), "live-behind");
    private final Label phase = Ui.named(Ui.label("", "pill"), "live-phase");
    private final Runnable stopTicking;

    LiveToolbar(Desk context, Subject adapter, LiveModel model) {
        this.context = context;
        this.adapter = adapter;
        this.model = model;
        Runnable pauseOrRun =
                () -> model.tail().filter(tail -> model.isRunning()).ifPresentOrElse(Tail::pause, model::run);
        run = Ui.styled(Ui.button("live-run", "", Feather.PLAY, pauseOrRun), Styles.ACCENT);
        run.setMinWidth(100);
        stop = Ui.button("live-stop", Text.of("live.stop"), Feather.SQUARE, model::stop);
        Button step = Ui.button("live-step", Text.of("live.step"), model::step);
        Button catchUp = Ui.button("live-catch-up", Text.of("live.catchUp"), model::catchUp);
        Ui.hint(catchUp, Text.of("live.catchUp.hint"));
        start.setOnShowing(event -> fillStartMenu());
        for (Destination.Kind kind : Destination.Kind.values()) {
            MenuItem item = Ui.item(kind.label(), () -> {
                if (kind == Destination.Kind.SCREEN) {
                    model.destination().set(Destination.SCREEN);
                } else {
                    new SendToDialog(context, adapter, model.destination()::set).show(kind);
                }
            });
            item.setId("send-" + kind.name().toLowerCase(Locale.ROOT));
            sendTo.getItems().add(item);
        }
        fillStartMenu();
        getStyleClass().addAll("toolbar", "first");
        setAlignment(Pos.CENTER_LEFT);
        Ui.add(this, run, step, Ui.clutter(catchUp), stop, start, sendTo);
        Ui.add(this, Ui.spacer(), behind, Ui.clutter(Ui.row("buttons", phase)));
        model.watch(this::show, adapter.state());
        stopTicking = context.tasks().every(TICK, this::showPhase);
    }

    private static MenuButton menu(String id) {
        MenuButton button = Ui.named(Ui.menuButton(""), id);
        button.setMaxWidth(220);
        return button;
    }

    private void fillStartMenu() {
        start.getItems().setAll(adapter.starts().stream().map(this::choice).toList());
        for (TailState<?> state : model.saved().get()) {
            String text = Text.of(
                    "live.from.saved",
                    state.destination().inWords(),
                    state.position().inWords());
            start.getItems().add(Ui.item(text, () -> model.chooseSaved(state)));
        }
    }

    private MenuItem choice(Subject.Start choice) {
        MenuItem item = Ui.item(choice.label(), () -> choice.start().ifPresentOrElse(this::startAt, this::askForStart));
        item.setId(choice.id());
        return item;
    }

    private void askForStart() {
        TextField field = Ui.named(new TextField(), "start-position");
        field.setAccessibleText(Text.of("live.from.title"));
        String hint = Text.of(adapter.kind().isEmpty() ? "range.from.hint" : "live.from.time.hint");
        Runnable accept = () -> startAt(TailStart.parse(field.getText(), PositionParser.inLocalTime()));
        context.dialogs().ask(Text.of("live.from.title"), hint, field, Text.of("sendTo.accept"), accept);
    }

    private void startAt(TailStart wanted) {
        model.start().set(Optional.of(adapter.settle(wanted)));
    }

    private void show() {
        boolean open = model.tail().isPresent();
        run.setText(Text.of(model.isRunning() ? "live.pause" : open ? "live.resume" : "live.start"));
        run.setGraphic(new FontIcon(model.isRunning() ? Feather.PAUSE : Feather.PLAY));
        stop.setDisable(!open);
        start.setDisable(open);
        sendTo.setDisable(open);
        start.setText(Text.of("live.from", startInWords()));
        Destination destination = model.destination().get();
        sendTo.setText(Text.of(
                "live.sendTo",
                destination.writes()
                        ? new TableLocation(context.services().connections().stored(destination.path())).name()
                        : Text.of("live.sendTo.screen")));
        long waiting = model.status()
                .get()
                .map(status -> adapter.waiting(status.position()))
                .orElse(0L);
        behind.setText(waiting > 0 ? Text.of("live.behind", adapter.counted(waiting)) : Text.of("live.upToDate"));
        behind.pseudoClassStateChanged(Styles.STATE_WARNING, waiting > 0);
        Ui.show(behind, open && waiting != Lag.UNCOUNTED);
        showPhase();
    }

    private String startInWords() {
        return model.resumable().isPresent()
                ? Text.of("live.from.checkpoint")
                : adapter.inWords(model.startOrNow(), model.destination().get());
    }

    private void showPhase() {
        Ui.show(phase, model.status().get().isPresent());
        // Spark triggers at multiples of the interval.
        long interval = model.settings().get().triggerMillis();
        double wait = (interval - System.currentTimeMillis() % interval) / 1_000.0;
        model.status()
                .get()
                .map(TailStatus::phase)
                .ifPresent(now -> phase.setText(
                        switch (now) {
                            case STARTING -> Text.of("live.phase.starting");
                            case RUNNING ->
                                interval <= 1_000
                                        ? Text.of("live.phase.running")
                                        : Text.of("live.phase.next", Math.ceil(wait));
                            case PAUSED -> Text.of("live.phase.paused");
                            case RETRYING -> Text.of("live.phase.retrying");
                            case HALTED -> Text.of("live.phase.halted");
                            case STOPPED -> Text.of("live.phase.stopped");
                        }));
    }

    @Override
    public void close() {
        stopTicking.run();
    }
}
