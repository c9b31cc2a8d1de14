package app.tidemark.ui.live;

import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Destination;
import app.tidemark.model.Effect;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Quantities;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import app.tidemark.model.Text;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.stream.Tail;
import app.tidemark.stream.Tails;
import app.tidemark.stream.batch.Forecast;
import app.tidemark.stream.batch.PlannedBatch;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** Shows how a table's backlog will be split into batches at the current settings, from the log alone. */
final class ForecastCard extends ForecastStrip implements AutoCloseable {

    private static final int TILES_EACH = 6;

    private final TableModel table;
    private final LiveModel model;
    private final Lane runner;

    private record Outlook(
            Timeline timeline,
            long firstId,
            boolean snapshotFirst,
            List<PlannedBatch> batches,
            TailSettings settings) {}

    ForecastCard(Desk context, TableModel table, LiveModel model) {
        this.table = table;
        this.model = model;
        runner = context.tasks().newLane();

        model.watch(() -> runner.whenIdle(this::update), table.timeline(), model.settings());
    }

    private void update() {
        Timeline timeline = table.now();
        TailSettings settings = model.settings().get();
        Optional<Tail> tail = model.tail();
        Optional<TailState<?>> known = model.next();
        TailStart start = model.startOrNow();
        Destination destination = model.destination().get();
        runner.start(
                cancellation -> {
                    FeedOffset from = known.map(state -> (FeedOffset) state.position())
                            .orElseGet(() -> Tails.firstOffset(timeline, start, destination));
                    List<PlannedBatch> batches = new Forecast(timeline, table.log()::feedFiles, settings)
                            .from(from, tail.flatMap(open -> open.fixedEnd(timeline)), BATCHES);
                    return new Outlook(
                            timeline, known.map(TailState::nextBatch).orElse(0L), from.snapshot(), batches, settings);
                },
                this::show,
                problem -> show(List.of(), problem.what()));
    }

    private void show(Outlook outlook) {

        if (outlook.snapshotFirst()) {
            show(List.of(), Text.of("forecast.snapshot"));
            return;
        }
        Optional<String> excess = Optional.empty();
        List<Node> boxes = new ArrayList<>();
        for (int i = 0; i < outlook.batches().size(); i++) {
            PlannedBatch batch = outlook.batches().get(i);
            Optional<String> over = batch.excess(outlook.firstId() + i, outlook.settings());
            excess = excess.or(() -> over);
            Node box = box(
                    tiles(batch, outlook.timeline()),
                    Text.of(over.isPresent() ? "forecast.batchOver" : "forecast.batch", outlook.firstId() + i),
                    over.isPresent() ? "over" : i == 0 ? "next" : "later");
            Tooltip.install(
                    box,
                    new Tooltip(over.orElse(
                            Text.of("forecast.size", batch.files(), Quantities.sizeInWords(batch.bytes())))));
            boxes.add(box);
        }
        show(boxes, excess.orElse(Text.of(outlook.batches().isEmpty() ? "forecast.empty" : "forecast.legend")));
    }

    /** One tile for each file, coloured by what its commit mostly did. */
    private static Node tiles(PlannedBatch batch, Timeline timeline) {
        HBox tiles = Ui.row("tiles");
        batch.parts().stream()
                .flatMap(part -> Stream.generate(part::version).limit(part.files()))
                .limit(TILES_EACH)
                .forEach(version -> {
                    ChangeCounts counts = timeline.at(version).estimate();
                    Effect mostly = Stream.of(Effect.UPDATE, Effect.DELETE, Effect.INSERT)
                            .max(Comparator.comparingLong(counts::count))
                            .orElseThrow();
                    Ui.add(tiles, Ui.fixed(VersionRange.of(version).brief(), "file-tile", Words.style(mostly)));
                });
        if (batch.files() > TILES_EACH) {
            tiles.getChildren().add(Ui.fixed(Text.of("forecast.more", batch.files() - TILES_EACH), "file-tile"));
        }
        return tiles;
    }

    @Override
    public void close() {
        runner.cancel();
    }
}
