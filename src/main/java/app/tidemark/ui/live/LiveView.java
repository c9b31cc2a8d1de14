package app.tidemark.ui.live;

import app.tidemark.model.BatchSummary;
import app.tidemark.model.Destination;
import app.tidemark.model.Lag;
import app.tidemark.model.Line;
import app.tidemark.model.Problem;
import app.tidemark.model.Quantities;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.source.Link;
import app.tidemark.source.Source;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.teach.lesson.Look;
import app.tidemark.ui.code.SidePane;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Placeholder;
import app.tidemark.ui.common.Screen;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.filter.FilterControls;
import app.tidemark.ui.filter.FilterModel;
import app.tidemark.ui.grid.Grid;
import app.tidemark.ui.grid.RowDetails;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Live screen. */
public final class LiveView implements Screen {
    private final Desk desk;
    private final LiveModel model;
    private final FilterModel filters = new FilterModel();
    private final LiveToolbar toolbar;
    private final Subject subject;
    private final ArrivalsView arrivals;
    private final TextField search;
    private final Notice notice = new Notice("live-notice");
    private final Notice sliderProblems = new Notice("slider-problem");
    private final ObjectProperty<Optional<BatchSummary>> picked = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty status = new SimpleStringProperty("");
    private final BooleanProperty code = new SimpleBooleanProperty();
    private final SidePane split;

    private final VBox root;

    public static LiveView of(Desk desk, TableModel table, Runnable switchFeedOn) {
        return new LiveView(desk, new TableSubject(desk, table, switchFeedOn));
    }

    /** The link must stay open as long as the screen does. */
    public static LiveView of(Desk desk, Link link, Source.Outline outline) {
        return new LiveView(desk, new SourceSubject(desk, link, outline));
    }

    private LiveView(Desk desk, Subject subject) {
        this.desk = desk;
        this.subject = subject;
        model = new LiveModel(desk, subject);
        FilterControls controls = new FilterControls(filters);
        toolbar = new LiveToolbar(desk, subject, model);
        arrivals = new ArrivalsView(desk, subject, model, filters);
        search = controls.search(desk.tasks());
        Node charts = charts();
        CheckBox showCharts = Ui.whole(Ui.named(new CheckBox(Text.of("live.charts")), "live-charts"));
        showCharts.setSelected(true);
        Ui.onChange(() -> Ui.show(charts, showCharts.isSelected()), showCharts.selectedProperty());
        // In a low window there is room for the charts or for the code, not for both.
        code.bind(desk.display().code());
        Ui.watch(() -> showCharts.setSelected(!code.get()), code);
        Grid grid = arrivals.grid();
        TabPane side = Ui.styled(
                new TabPane(
                        new Tab(Text.of("inspector.batch"), Ui.scrolling(new BatchPanel(picked, model.batches()))),
                        new Tab(Text.of("inspector.row"), new RowDetails(desk.dialogs(), grid.selected()))),
                "inspector",
                Styles.DENSE);
        side.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        side.setAccessibleText(Text.of("inspector.name"));
        split = Ui.growing(new SidePane("live-code", desk.display(), arrivals, side, model.code()));

        HBox filterBar = Ui.row(
                "toolbar",
                controls.views(ViewKind.PAIRED, ViewKind.RAW),
                controls.kinds(arrivals.counts()),
                search,
                controls.changedColumn(arrivals::columns),
                grid.columnChoice().button(desk.dialogs(), false),
                showCharts);
        root = Ui.column(
                "screen",
                toolbar,
                new Sliders(
                        model.settings(),
                        subject.kind(),
                        problem -> sliderProblems.say(problem, sliderProblems.dismissButton())),
                charts,
                Ui.clutter(Ui.styled(filterBar, "last")),
                sliderProblems,
                caveat(),
                notice,
                split);
        listen(grid, side);
    }

    private Node caveat() {
        Notice caveat = new Notice("live-caveat");
        if (!subject.caveat().isEmpty()) {
            caveat.say(Notice.Tone.INFO, subject.caveat(), caveat.dismissButton());
        }
        return caveat;
    }

    private void listen(Grid grid, TabPane side) {
        Ui.onChange(sliderProblems::clear, model.settings());
        Ui.onChange(
                () -> picked.get().ifPresent(batch -> {
                    side.getSelectionModel().selectFirst();
                    if (!grid.selected().get().equals(Optional.of(new Line.BatchHeading(batch)))) {
                        arrivals.goTo(batch.id());
                    }
                }),
                picked);
        Ui.onChange(
                () -> picked.set(grid.selected()
                        .get()
                        .filter(Line.BatchHeading.class::isInstance)
                        .map(line -> ((Line.BatchHeading) line).batch())),
                grid.selected());
        Ui.watch(this::showNotice, model.status(), model.refusal(), model.saved(), model.destination(), model.start());
        Ui.watch(
                () -> status.set(model.status()
                        .get()
                        .map(now -> Text.of(
                                "status.live",
                                model.totals().get().batches(),
                                model.totals().get().changes(),
                                now.position().inWords()))
                        .orElse("")),
                model.status(),
                model.totals());
    }

    private Node charts() {
        List<BatchChart.Measure> measures = List.of(
                new BatchChart.Measure(
                        "chart-rows",
                        Text.of("chart.rows"),
                        batch -> batch.counts().rows(),
                        Optional.empty(),
                        false,
                        batch -> Text.of(
                                "chart.rows.words", batch.id(), batch.counts().rows())),
                new BatchChart.Measure(
                        "chart-time",
                        Text.of("chart.time"),
                        batch -> batch.took().toMillis(),
                        Optional.of(batch -> batch.trigger().toMillis()),
                        true,
                        batch -> Text.of(
                                "chart.time.words",
                                Quantities.inWords(batch.took()),
                                Quantities.inWords(batch.trigger()))),
                new BatchChart.Measure(
                        "chart-lag",
                        Text.of("chart.lag"),
                        batch -> Math.max(0, batch.lag().count()),
                        Optional.of(batch -> batch.lag().time().toSeconds()),
                        false,
                        batch -> batch.lag().count() == Lag.UNCOUNTED
                                ? Quantities.roughly(batch.lag().time())
                                : Text.of(
                                        "chart.lag.words",
                                        subject.counted(batch.lag().count()),
                                        Quantities.roughly(batch.lag().time()))));
        HBox cards = Ui.styled(new HBox(), "cards");
        for (BatchChart.Measure measure : measures) {
            BatchChart chart = new BatchChart(measure, model.batches(), picked);
            chart.prefWidthProperty()
                    .bind(cards.widthProperty().multiply(0.16).map(width -> Math.max(140, width.doubleValue())));
            cards.getChildren().add(cards.getChildren().isEmpty() ? chart : Ui.clutter(chart));
        }
        Region forecast = subject.forecast(model);
        forecast.setPrefWidth(100);
        cards.getChildren().add(Ui.growing(forecast));
        return cards;
    }

    private void showNotice() {
        Optional<TailStatus> now = model.status().get();
        Optional<Problem> problem = model.refusal().get().or(() -> now.flatMap(TailStatus::problem));
        Destination destination = model.destination().get();
        if (problem.isPresent() && now.map(TailStatus::phase).equals(Optional.of(TailStatus.Phase.RETRYING))) {
            notice.say(
                    Notice.Tone.WARNING, Text.of("tail.retrying", problem.get().what()));
        } else if (problem.isPresent() && problem.get().offer().orElse(null) instanceof Problem.GoOn consent) {
            notice.say(
                    Notice.Tone.WARNING,
                    problem.get().inFull(),
                    Ui.button(
                            "go-on",
                            consent instanceof Problem.SkipGap ? Text.of("live.goOn") : Text.of("live.acceptEdits"),
                            null,
                            () -> model.goOn(consent)));
        } else if (problem.isPresent()) {
            notice.say(problem.get());
        } else if (destination.writes()) {
            Node[] actions = destination.kind() == Destination.Kind.MIRROR
                            && subject.kind().isEmpty()
                    ? new Node[] {Ui.button("verify", Text.of("live.verify"), Feather.CHECK, this::verify)}
                    : new Node[0];
            notice.say(Notice.Tone.INFO, Text.of("live.sending", destination.inWords()), actions);
        } else if (model.tail().isEmpty()
                && model.start().get().isPresent()
                && !model.saved().get().isEmpty()) {
            TailState<?> last = model.saved().get().get(0);
            notice.say(
                    Notice.Tone.INFO,
                    Text.of(
                            "live.canResume",
                            last.destination().inWords(),
                            last.position().inWords()),
                    Ui.button("resume-saved", Text.of("live.resumeSaved"), null, () -> {
                        model.chooseSaved(last);
                        model.run();
                    }));
        } else {
            notice.clear();
        }
    }

    private void verify() {
        Optional<Tail> running = model.tail();
        Optional<TailState<?>> state = model.next();
        StackPane content = new StackPane(Placeholder.working(Text.of("live.verifying"), ""));
        content.setMinHeight(150);
        Lane lane = desk.tasks().newLane();
        lane.start(
                cancellation -> model.verify(
                        running, state.orElseThrow(() -> Problem.of("problem.verify.midway")), cancellation),
                check -> content.getChildren()
                        .setAll(Placeholder.of(
                                check.isEqual() ? Feather.CHECK_CIRCLE : Feather.ALERT_TRIANGLE, check.inWords(), "")),
                problem -> content.getChildren().setAll(Placeholder.of(problem)));
        desk.dialogs()
                .tell(Text.of("live.verify"), content, Text.of("action.close"))
                .setOnHidden(event -> lane.cancel());
    }

    public TailRemote remote(TableModel table) {
        return new TailRemote(model, table);
    }

    @Override
    public void follow(Look look, VersionRange versions) {
        filters.reset();
        filters.view().set(look.view() == ViewKind.RAW ? ViewKind.RAW : ViewKind.PAIRED);
        split.light(look.find());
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
        search.requestFocus();
    }

    @Override
    public boolean isWorking() {
        return model.tail().isPresent();
    }

    @Override
    public void close() {
        model.close();
        split.close();
        toolbar.close();
        subject.close();
        arrivals.close();
    }
}
