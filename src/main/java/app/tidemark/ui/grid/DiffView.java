package app.tidemark.ui.grid;

import static java.util.stream.Collectors.joining;

import app.tidemark.model.ValueDiff;
import app.tidemark.model.ValueFormatter;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Nodes;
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

    private record Fragment(String text, boolean whole, List<String> styles) {
        Label label() {
            Label label = Nodes.label(text, styles.toArray(String[]::new));
            label.setUserData(styles);
            return whole ? Nodes.fixedWidth(label) : label;
        }
    }

    /** The pieces of "city: Recife → Natal, zip: 1 → 2". */
    private static List<Fragment> fragments(List<ValueDiff> diffs, int limit) {
        ValueFormatter text = Formatters.values();
        List<Fragment> fragments = new ArrayList<>();
        for (ValueDiff diff : diffs.subList(0, Math.min(diffs.size(), MAX_DIFFS))) {
            if (!diff.path().isEmpty()) {
                fragments.add(new Fragment(
                        (fragments.isEmpty() ? "" : "· ") + diff.path() + ":", true, List.of("diff-path")));
            }
            fragments.add(value(text.formatTruncated(limit, diff.before()), diff.before(), "old"));
            fragments.add(new Fragment("→", true, List.of()));
            fragments.add(value(text.formatTruncated(limit, diff.after()), diff.after(), "new"));
        }
        if (diffs.size() > MAX_DIFFS) {
            fragments.add(new Fragment("…", true, List.of()));
        }
        return fragments;
    }

    /** Fills a row with the diffs, and reuses its labels if they have the right styles. */
    static void fill(HBox row, List<ValueDiff> diffs, int limit) {
        List<Fragment> fragments = fragments(diffs, limit);
        List<Object> styles = row.getChildren().stream().map(Node::getUserData).toList();
        if (styles.equals(fragments.stream().map(Fragment::styles).toList())) {
            for (int i = 0; i < fragments.size(); i++) {
                ((Label) row.getChildren().get(i)).setText(fragments.get(i).text());
            }
        } else {
            row.getChildren().setAll(fragments.stream().map(Fragment::label).toList());
        }
    }

    /** The diffs, wrapped over as many lines as they need. */
    public static Node wrapped(String lead, List<ValueDiff> diffs, int limit) {
        FlowPane flow = Nodes.styled(new FlowPane(), "diff");
        if (!lead.isEmpty()) {
            flow.getChildren().add(Nodes.label(lead));
        }
        for (Fragment each : fragments(diffs, limit)) {
            Label label = each.label();
            label.setWrapText(true);
            label.maxWidthProperty().bind(flow.widthProperty());
            flow.getChildren().add(label);
        }
        flow.setMinWidth(0);
        return flow;
    }

    private static Fragment value(String text, @Nullable Object value, String style) {
        return new Fragment(text, false, value == null ? List.of(style, "null") : List.of(style));
    }

    public static String asText(List<ValueDiff> diffs, int limit) {
        ValueFormatter text = Formatters.values();
        return diffs.stream()
                .limit(MAX_DIFFS)
                .map(diff ->
                        (diff.path().isEmpty() ? "" : diff.path() + ": ") + text.formatTruncated(limit, diff.before())
                                + " → " + text.formatTruncated(limit, diff.after()))
                .collect(joining(" · "));
    }
}
