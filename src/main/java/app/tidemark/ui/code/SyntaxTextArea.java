package app.tidemark.ui.code;

import static org.fxmisc.wellbehaved.event.Nodes.addInputMap;

import app.tidemark.text.Tokenizer;
import app.tidemark.ui.control.Nodes;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.scene.control.IndexRange;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.fxmisc.richtext.model.TwoDimensional;
import org.fxmisc.wellbehaved.event.EventPattern;
import org.fxmisc.wellbehaved.event.InputMap;

/** A text area with syntax highlighting. */
public final class SyntaxTextArea extends StackPane {
    /** Highlighting longer text at every keystroke would make typing lag. */
    private static final int MAX_COLOURED_WHILE_TYPING = 50_000;

    private final CodeArea area = new CodeArea();
    private Tokenizer syntax = Tokenizer.SQL;

    public SyntaxTextArea(String id, String name, boolean editable) {
        Nodes.styled(Nodes.withId(area, id), "source").setAccessibleText(name);
        area.setEditable(editable);
        // The Tab key leaves the area, as it does every other control.
        addInputMap(area, InputMap.ignore(EventPattern.keyPressed(KeyCode.TAB)));
        if (editable) {
            area.textProperty().addListener((text, before, after) -> {
                if (after.length() <= MAX_COLOURED_WHILE_TYPING) {
                    styleTokens();
                }
            });
        }
        getChildren().add(new VirtualizedScrollPane<>(area));
        setMinSize(0, 0);
    }

    /** The style class of a kind of token. */
    public static String style(Tokenizer.Kind kind) {
        return "token-" + kind.name().toLowerCase(Locale.ROOT);
    }

    public void setWrapping(boolean wrap) {
        area.setWrapText(wrap);
    }

    public String text() {
        return area.getText();
    }

    public String selectionOrAll() {
        return area.getSelectedText().isBlank() ? area.getText() : area.getSelectedText();
    }

    public void show(String text, Tokenizer newSyntax) {
        syntax = newSyntax;
        area.replaceText(text);
        styleTokens();
        highlight("");
        area.moveTo(area.isEditable() ? area.getLength() : 0);
        area.scrollToPixel(0, 0);
        if (!area.isEditable()) {
            area.getUndoManager().forgetHistory();
        }
    }

    public void insert(String text) {
        area.replaceSelection(text);
        area.requestFocus();
    }

    /** A place in the text, counted from 1. */
    public record Place(int line, int column) {}

    /**
     * Highlights the line of an offset into a part of the text, and moves the caret there. A selection is left as it is, since
     * it says what to run. Empty if the part is no longer in the text.
     */
    public Optional<Place> pointAt(String part, int offset) {
        IndexRange selection = area.getSelection();
        int start = area.getText().indexOf(part, selection.getLength() > 0 ? selection.getStart() : 0);
        if (start < 0) {
            return Optional.empty();
        }
        TwoDimensional.Position at = area.offsetToPosition(start + offset, TwoDimensional.Bias.Forward);
        area.setParagraphStyle(at.getMajor(), List.of("lit"));
        if (selection.getLength() == 0) {
            area.moveTo(start + offset);
        }
        area.showParagraphInViewport(at.getMajor());
        area.requestFocus();
        return Optional.of(new Place(at.getMajor() + 1, at.getMinor() + 1));
    }

    /** Highlights the lines that contain the text, and no others. */
    public void highlight(String wanted) {
        highlightLines(line -> !wanted.isEmpty() && line.contains(wanted));
    }

    /** Highlights the matching lines and no others, and scrolls to the first of them. */
    void highlightLines(Predicate<String> matches) {
        int first = -1;
        for (int line = 0; line < area.getParagraphs().size(); line++) {
            boolean highlighted = matches.test(area.getText(line));
            if (highlighted == area.getParagraph(line).getParagraphStyle().isEmpty()) {
                area.setParagraphStyle(line, highlighted ? List.of("lit") : List.of());
            }
            first = highlighted && first < 0 ? line : first;
        }
        if (first >= 0) {
            area.showParagraphAtTop(Math.max(0, first - 3));
        }
    }

    @Override
    public void requestFocus() {
        area.requestFocus();
    }

    private void styleTokens() {
        String text = area.getText();
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        int end = 0;
        for (Tokenizer.Token token : syntax.tokens(text)) {
            spans.add(List.of(), token.start() - end).add(List.of(style(token.kind())), token.end() - token.start());
            end = token.end();
        }
        area.setStyleSpans(0, spans.add(List.of(), text.length() - end).create());
    }

    /** Stops the caret's timer, which would otherwise keep the area alive. */
    public void dispose() {
        area.dispose();
    }
}
