package app.tidemark.ui.lesson;

import app.tidemark.model.Syntax;
import app.tidemark.ui.code.SourceArea;
import app.tidemark.ui.common.Ui;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.text.TextFlow;

/** Renders a lesson's text and SQL statements as wrapping text. */
final class Prose {
    private Prose() {}

    /** Text between backticks is styled as code. */
    static TextFlow words(String text) {
        TextFlow flow = flow(text, "prose");
        String[] parts = text.split("`", -1);
        for (int i = 0; i < parts.length; i++) {
            flow.getChildren().add(piece(parts[i], i % 2 == 1 ? "inline-code" : "word"));
        }
        return flow;
    }

    static TextFlow statement(String sql) {
        TextFlow flow = flow(sql, "statement");
        int end = 0;
        for (Syntax.Token token : Syntax.SQL.tokens(sql)) {
            Ui.add(
                    flow,
                    piece(sql.substring(end, token.start()), "word"),
                    piece(sql.substring(token.start(), token.end()), SourceArea.style(token.kind())));
            end = token.end();
        }
        flow.getChildren().add(piece(sql.substring(end), "word"));
        return flow;
    }

    private static TextFlow flow(String text, String style) {
        TextFlow flow = Ui.styled(new TextFlow(), style);
        flow.setAccessibleRole(AccessibleRole.TEXT);
        flow.setAccessibleText(text);
        return flow;
    }

    private static Node piece(String text, String style) {
        return Ui.styled(new javafx.scene.text.Text(text), "text", style);
    }
}
