package app.tidemark.ui.live;

import app.tidemark.model.Effect;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.Text;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;

/** Estimates how a source's backlog will be split into batches, from its count alone. */
final class BacklogCard extends ForecastStrip {
    private final SourceConnection connection;

    BacklogCard(SourceConnection connection) {
        this.connection = connection;
    }

    void show(long waiting, Optional<Problem> problem, LiveModel model) {
        long limit = model.settings().get().maxFiles();
        long first = model.next().map(TailState::nextBatch).orElse(0L);
        List<Node> boxes = new ArrayList<>();
        for (int i = 0; i < BATCHES && i * limit < waiting; i++) {
            long size = Math.min(limit, waiting - i * limit);
            boxes.add(box(
                    Ui.fixed("≈ " + connection.counted(size), "file-tile", Words.style(Effect.INSERT)),
                    Text.of("forecast.batch", first + i),
                    i == 0 ? "next" : "later"));
        }
        show(
                boxes,
                problem.map(Problem::what)
                        .orElse(Text.of(waiting == 0 ? "forecast.sourceEmpty" : connection.kind() + ".cut")));
    }
}
