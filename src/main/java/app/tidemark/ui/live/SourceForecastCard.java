package app.tidemark.ui.live;

import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeOperation;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.SourceConnection;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;

/** Estimates how a source's backlog will be split into batches, from its count alone. */
final class SourceForecastCard extends ForecastCardBase {
    private final SourceConnection connection;

    SourceForecastCard(SourceConnection connection) {
        this.connection = connection;
    }

    void show(long waiting, Optional<TidemarkException> problem, LiveModel model) {
        long limit = model.settings().get().maxFiles();
        long first = model.nextState().map(TailState::nextBatch).orElse(0L);
        String style = Formatters.styleClass(ChangeOperation.INSERT);
        List<Node> boxes = new ArrayList<>();
        for (int i = 0; i < MAX_BATCHES && i * limit < waiting; i++) {
            long size = Math.min(limit, waiting - i * limit);
            Node tile = Nodes.fixedLabel("≈ " + connection.counted(size), "file-tile", style);
            boxes.add(box(tile, Text.of("forecast.batch", first + i), i == 0 ? "next" : "later"));
        }
        String reason = Text.of(waiting == 0 ? "forecast.sourceEmpty" : connection.kind() + ".cut");
        show(boxes, problem.map(TidemarkException::summary).orElse(reason));
    }
}
