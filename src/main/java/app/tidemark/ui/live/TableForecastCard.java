package app.tidemark.ui.live;

import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.stream.Tail;
import app.tidemark.stream.batch.BatchPlanner;
import app.tidemark.stream.batch.PlannedBatch;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.manager.TailManager;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Destination;
import app.tidemark.tail.TailSettings;
import app.tidemark.tail.TailStart;
import app.tidemark.text.Quantities;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** Shows how a table's backlog will be split into batches at the current settings, from the log alone. */
final class TableForecastCard extends ForecastCardBase implements AutoCloseable {

    private static final int TILES_PER_BATCH = 6;

    private final TableModel table;
    private final LiveModel model;
    private final LatestTaskRunner runner;

    private record Plan(
            Timeline timeline,
            long firstId,
            boolean snapshotFirst,
            List<PlannedBatch> batches,
            TailSettings settings) {}

    TableForecastCard(UiContext context, TableModel table, LiveModel model) {
        this.table = table;
        this.model = model;
        runner = context.tasks().newRunner();

        model.watch(() -> runner.runWhenIdle(this::update), table.timeline(), model.settings());
    }

    private void update() {
        Timeline timeline = table.current();
        TailSettings settings = model.settings().get();
        Optional<Tail> tail = model.tail();
        Optional<TailState<?>> known = model.nextState();
        TailStart start = model.startOrNow();
        Destination destination = model.destination().get();
        runner.start(
                cancellation -> {
                    DeltaOffset from = known.map(state -> (DeltaOffset) state.position())
                            .orElseGet(() -> TailManager.firstOffset(timeline, start, destination));
                    List<PlannedBatch> batches = new BatchPlanner(timeline, table.log()::feedFiles, settings)
                            .plan(from, tail.flatMap(open -> open.plannedEnd(timeline)), MAX_BATCHES);
                    return new Plan(
                            timeline, known.map(TailState::nextBatch).orElse(0L), from.snapshot(), batches, settings);
                },
                this::show,
                problem -> show(List.of(), problem.summary()));
    }

    private void show(Plan plan) {

        if (plan.snapshotFirst()) {
            show(List.of(), Text.of("forecast.snapshot"));
            return;
        }
        Optional<String> excess = Optional.empty();
        List<Node> boxes = new ArrayList<>();
        for (int i = 0; i < plan.batches().size(); i++) {
            PlannedBatch batch = plan.batches().get(i);
            Optional<String> over = batch.explainOverLimit(plan.firstId() + i, plan.settings());
            excess = excess.or(() -> over);
            Node box = box(
                    tiles(batch, plan.timeline()),
                    Text.of(over.isPresent() ? "forecast.batchOver" : "forecast.batch", plan.firstId() + i),
                    over.isPresent() ? "over" : i == 0 ? "next" : "later");
            String size = Text.of("forecast.size", batch.files(), Quantities.formatBytes(batch.bytes()));
            Tooltip.install(box, new Tooltip(over.orElse(size)));
            boxes.add(box);
        }
        show(boxes, excess.orElse(Text.of(plan.batches().isEmpty() ? "forecast.empty" : "forecast.legend")));
    }

    /** One tile for each file, coloured by what its commit mostly did. */
    private static Node tiles(PlannedBatch batch, Timeline timeline) {
        HBox tiles = Nodes.row("tiles");
        batch.parts().stream()
                .flatMap(part -> Stream.generate(part::version).limit(part.files()))
                .limit(TILES_PER_BATCH)
                .forEach(version -> {
                    ChangeCounts counts = timeline.at(version).estimate();
                    ChangeOperation mostly = Stream.of(
                                    ChangeOperation.UPDATE, ChangeOperation.DELETE, ChangeOperation.INSERT)
                            .max(Comparator.comparingLong(counts::count))
                            .orElseThrow();
                    String label = VersionRange.of(version).brief();
                    Nodes.add(tiles, Nodes.fixedLabel(label, "file-tile", Formatters.styleClass(mostly)));
                });
        if (batch.files() > TILES_PER_BATCH) {
            Nodes.add(tiles, Nodes.fixedLabel(Text.of("forecast.more", batch.files() - TILES_PER_BATCH), "file-tile"));
        }
        return tiles;
    }

    @Override
    public void close() {
        runner.cancel();
    }
}
