package app.tidemark.ui.grid;

import static java.util.stream.Collectors.joining;

import app.tidemark.model.ValueDiff;
import app.tidemark.model.ValueText;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Old and new values side by side. The old one is struck through, so colour is not the only sign. */
public final class DiffView {
    private static final int MAX_DIFFS = 8;

    private DiffView() {}

    private record Piece(String text, boolean whole, List<String> styles) {
        Label label() {
            Label label = whole
                    ? Ui.fixed(text, styles.toArray(String[]::new))
                    : Ui.label(text, styles.toArray(String[]::new));
            label.setUserData(styles);
            return label;
        }
    }

    /** The pieces of "city: Recife → Natal, zip: 1 → 2". */
    private static List<Piece> pieces(List<ValueDiff> diffs, int limit) {
        ValueText text = Words.values();
        List<Piece> pieces = new ArrayList<>();
        for (ValueDiff diff : diffs.subList(0, Math.min(diffs.size(), MAX_DIFFS))) {
            if (!diff.path().isEmpty()) {
                pieces.add(new Piece((pieces.isEmpty() ? "" : "· ") + diff.path() + ":", true, List.of("diff-path")));
            }
            pieces.add(value(text.upTo(limit, diff.before()), diff.before(), "old"));
            pieces.add(new Piece("→", true, List.of()));
            pieces.add(value(text.upTo(limit, diff.after()), diff.after(), "new"));
        }
        if (diffs.size() > MAX_DIFFS) {
            pieces.add(new Piece("…", true, List.of()));
        }
        return pieces;
    }

    /** Fills a row with the diffs, and reuses its labels if they have the right styles. */
    static void fill(HBox row, List<ValueDiff> diffs, int limit) {
        List<Piece> pieces = pieces(diffs, limit);
        if (row.getChildren().stream()
                .map(Node::getUserData)
                .toList()
                .equals(pieces.stream().map(Piece::styles).toList())) {
            for (int i = 0; i < pieces.size(); i++) {
                ((Label) row.getChildren().get(i)).setText(pieces.get(i).text());
            }
        } else {
            row.getChildren().setAll(pieces.stream().map(Piece::label).toList());
        }
    }

    /** The diffs, wrapped over as many lines as they need. */
    public static Node wrapped(String lead, List<ValueDiff> diffs, int limit) {
        FlowPane flow = Ui.styled(new FlowPane(), "diff");
        if (!lead.isEmpty()) {
            flow.getChildren().add(Ui.label(lead));
        }
        for (Piece each : pieces(diffs, limit)) {
            Label piece = each.label();
            piece.setWrapText(true);
            piece.maxWidthProperty().bind(flow.widthProperty());
            flow.getChildren().add(piece);
        }
        flow.setMinWidth(0);
        return flow;
    }

    private static Piece value(String text, @Nullable Object value, String style) {
        return new Piece(text, false, value == null ? List.of(style, "null") : List.of(style));
    }

    static String asText(List<ValueDiff> diffs, int limit) {
        ValueText text = Words.values();
        return diffs.stream()
                .limit(MAX_DIFFS)
                .map(diff -> (diff.path().isEmpty() ? "" : diff.path() + ": ") + text.upTo(limit, diff.before()) + " → "
                        + text.upTo(limit, diff.after()))
                .collect(joining(" · "));
    }
}
