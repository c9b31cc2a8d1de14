package app.tidemark.ui.grid;

import static java.util.stream.Collectors.joining;

import app.tidemark.model.ValueDiff;
import app.tidemark.model.ValueText;
import app.tidemark.ui.common.Ui;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import org.jspecify.annotations.Nullable;

/** Old and new values side by side. The old one is struck through, so colour is not the only sign. */
public final class DiffView {
    private static final int MAX_DIFFS = 8;

    private DiffView() {}

    /** The pieces of "city: Recife → Natal, zip: 1 → 2". */
    public static List<Label> pieces(List<ValueDiff> diffs, int limit) {
        ValueText text = new ValueText(ZoneId.systemDefault());
        List<Label> pieces = new ArrayList<>();
        for (ValueDiff diff : diffs.subList(0, Math.min(diffs.size(), MAX_DIFFS))) {
            if (!diff.path().isEmpty()) {
                pieces.add(Ui.fixed((pieces.isEmpty() ? "" : "· ") + diff.path() + ":", "diff-path"));
            }
            pieces.add(value(text.upTo(limit, diff.before()), diff.before(), "old"));
            pieces.add(Ui.fixed("→"));
            pieces.add(value(text.upTo(limit, diff.after()), diff.after(), "new"));
        }
        if (diffs.size() > MAX_DIFFS) {
            pieces.add(Ui.fixed("…"));
        }
        return pieces;
    }

    /** The same, wrapping over as many lines as it needs. */
    public static Node wrapped(String lead, List<ValueDiff> diffs, int limit) {
        FlowPane flow = Ui.styled(new FlowPane(), "diff");
        if (!lead.isEmpty()) {
            flow.getChildren().add(Ui.label(lead));
        }
        for (Label piece : pieces(diffs, limit)) {
            piece.setWrapText(true);
            piece.maxWidthProperty().bind(flow.widthProperty());
            flow.getChildren().add(piece);
        }
        flow.setMinWidth(0);
        return flow;
    }

    private static Label value(String text, @Nullable Object value, String style) {
        return value == null ? Ui.label(text, style, "null") : Ui.label(text, style);
    }

    static String asText(List<ValueDiff> diffs, int limit) {
        ValueText text = new ValueText(ZoneId.systemDefault());
        return diffs.stream()
                .limit(MAX_DIFFS)
                .map(diff -> (diff.path().isEmpty() ? "" : diff.path() + ": ") + text.upTo(limit, diff.before()) + " → "
                        + text.upTo(limit, diff.after()))
                .collect(joining(" · "));
    }
}
