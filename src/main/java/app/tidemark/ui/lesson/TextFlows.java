package app.tidemark.ui.lesson;

import app.tidemark.text.Tokenizer;
import app.tidemark.ui.code.SyntaxTextArea;
import app.tidemark.ui.control.Nodes;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.text.TextFlow;

/** Renders a lesson's text and SQL statements as wrapping text. */
final class TextFlows {
    private TextFlows() {}

    /** Text between backticks is styled as code. */
    static TextFlow prose(String text) {
        TextFlow flow = flow(text, "prose");
        String[] parts = text.split("`", -1);
        for (int i = 0; i < parts.length; i++) {
            flow.getChildren().add(span(parts[i], i % 2 == 1 ? "inline-code" : "word"));
        }
        return flow;
    }

    static TextFlow statement(String sql) {
        TextFlow flow = flow(sql, "statement");
        int end = 0;
        for (Tokenizer.Token token : Tokenizer.SQL.tokens(sql)) {
            Nodes.add(flow, span(sql.substring(end, token.start()), "word"));
            Nodes.add(flow, span(sql.substring(token.start(), token.end()), SyntaxTextArea.style(token.kind())));
            end = token.end();
        }
        flow.getChildren().add(span(sql.substring(end), "word"));
        return flow;
    }

    private static TextFlow flow(String text, String style) {
        TextFlow flow = Nodes.styled(new TextFlow(), style);
        flow.setAccessibleRole(AccessibleRole.TEXT);
        flow.setAccessibleText(text);
        return flow;
    }

    private static Node span(String text, String style) {
        return Nodes.styled(new javafx.scene.text.Text(text), "text", style);
    }
}
