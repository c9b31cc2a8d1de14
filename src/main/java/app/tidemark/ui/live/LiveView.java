package app.tidemark.ui.live;

import app.tidemark.model.BatchHeading;
import app.tidemark.model.BatchSummary;
import app.tidemark.model.Text;
import app.tidemark.model.ViewKind;
import app.tidemark.source.Link;
import app.tidemark.source.Source;
import app.tidemark.ui.code.SidePane;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Screen;
import app.tidemark.ui.common.ScreenTarget;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.filter.FilterControls;
import app.tidemark.ui.filter.FilterModel;
import app.tidemark.ui.grid.Grid;
import app.tidemark.ui.grid.RowDetails;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** The Live screen. */
public final class LiveView extends Screen {

    private final LiveModel model;
    private final FilterModel filters = new FilterModel();
    private final LiveToolbar toolbar;
    private final Subject adapter;
    private final ArrivalsView arrivals;
    private final TextField search;
    private final Notice notice = new Notice("live-notice");
    private final Notice sliderProblems = new Notice("slider-problem");
    private final ObjectProperty<Optional<BatchSummary>> picked = new SimpleObjectProperty<>(Optional.empty());

    private final BooleanProperty code = new SimpleBooleanProperty();
    private final SidePane split;

    public LiveView(Desk context, TableModel table, Runnable switchFeedOn) {
        this(context, new TableSubject(context, table, switchFeedOn));
    }

    /** The link must stay open as long as the screen does. */
    public LiveView(Desk context, Link link, Source.Outline outline) {
        this(context, new SourceSubject(context, link, outline));
    }

    private LiveView(Desk context, Subject adapter) {

        this.adapter = adapter;
        model = new LiveModel(context, adapter);
        FilterControls controls = new FilterControls(filters);
        toolbar = new LiveToolbar(context, adapter, model);
        arrivals = new ArrivalsView(context, adapter, model, filters);
        search = controls.search(context.tasks());
        Node charts = charts();
        CheckBox showCharts = Ui.whole(Ui.named(new CheckBox(Text.of("live.charts")), "live-charts"));
        showCharts.setSelected(true);
        Listeners.onChange(() -> Ui.show(charts, showCharts.isSelected()), showCharts.selectedProperty());
        // A short window has room for the charts or for the code, but not for both.
        code.bind(context.display().code());
        Listeners.watch(() -> showCharts.setSelected(!code.get()), code);
        Grid grid = arrivals.grid();
        TabPane side = Ui.inspectorTabs(
                new Tab(
                        Text.of("inspector.batch"),
                        Ui.scrolling(new BatchPanel(picked, model.output().batches()))),
                new Tab(Text.of("inspector.row"), new RowDetails(context.dialogs(), grid.selected())));
        split = Ui.growing(new SidePane("live-code", context.display(), arrivals, side, model.code()));

        HBox filterBar = controls.bar(arrivals.counts(), search, arrivals::columns, ViewKind.PAIRED, ViewKind.RAW);
        Ui.add(filterBar, grid.columnChoice().button(context.dialogs(), false), showCharts);
        Sliders sliders = new Sliders(model.settings(), adapter.kind(), sliderProblems::showDismissible);
        Ui.add(this, toolbar, sliders, charts, Ui.clutter(filterBar), sliderProblems, caveat(), notice, split);
        model.watch(new TailNotice(context, adapter, model, notice)::update, model.refusal());
        listen(grid, side);
    }

    private Node caveat() {
        Notice caveat = new Notice("live-caveat");
        if (!adapter.caveat().isEmpty()) {
            caveat.say(Notice.Tone.INFO, adapter.caveat(), caveat.dismissButton());
        }
        return caveat;
    }

    private void listen(Grid grid, TabPane side) {
        Listeners.onChange(sliderProblems::clear, model.settings());
        Listeners.onChange(
                () -> picked.get().ifPresent(batch -> {
                    side.getSelectionModel().selectFirst();
                    if (!grid.selected().get().equals(Optional.of(new BatchHeading(batch)))) {
                        arrivals.goTo(batch.id());
                    }
                }),
                picked);
        grid.selected()
                .subscribe((before, line) -> picked.set(
                        line.orElse(null) instanceof BatchHeading heading
                                ? Optional.of(heading.batch())
                                : Optional.empty()));
        Listeners.watch(this::showStatus, model.status(), model.output().totals());
    }

    private void showStatus() {
        TailOutput.Totals totals = model.output().totals().get();
        Optional<String> position =
                model.status().get().map(now -> now.position().inWords());
        status().set(position.map(at -> Text.of("status.live", totals.batches(), totals.changes(), at))
                .orElse(""));
    }

    private Node charts() {
        HBox cards = Ui.styled(new HBox(), "cards");
        for (BatchChart.Measure measure : BatchChart.measures(adapter)) {
            BatchChart chart = new BatchChart(measure, model.output().batches(), picked);
            chart.prefWidthProperty()
                    .bind(cards.widthProperty().multiply(0.16).map(width -> Math.max(140, width.doubleValue())));
            cards.getChildren().add(cards.getChildren().isEmpty() ? chart : Ui.clutter(chart));
        }
        Region forecast = adapter.forecast(model);
        forecast.setPrefWidth(100);
        cards.getChildren().add(Ui.growing(forecast));
        return cards;
    }

    public TailRemote remote(TableModel table) {
        return new TailRemote(model, table);
    }

    @Override
    public void showTarget(ScreenTarget target) {
        filters.reset();
        filters.view().set(target.view() == ViewKind.RAW ? ViewKind.RAW : ViewKind.PAIRED);
        split.light(target.highlight());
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
        adapter.close();
        arrivals.close();
    }
}
