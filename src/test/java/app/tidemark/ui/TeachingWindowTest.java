package app.tidemark.ui;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.teach.Playground;
import app.tidemark.testing.HandWrittenLog;
import app.tidemark.testing.TestOrder;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import app.tidemark.ui.control.Nodes;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.input.Clipboard;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(TestOrder.WINDOW)
class TeachingWindowTest extends WindowFixture {
    private String source(String id) {
        CodeArea area = find(id, CodeArea.class);
        return onUiThread(area::getText);
    }

    private void runSql(String script) {
        CodeArea editor = find("#sql-editor", CodeArea.class);
        robot.interact(() -> editor.replaceText(script));
        click("#sql-run");
    }

    @Test
    void aWriteAsksForConfirmationAndItsFilesAreHighlightedAndCanBeRead() {
        TestTable table = TestTable.create(root.resolve("Sales 2026"), "id INT").insert("(1), (2)");
        openWindow(table.path());
        click("#tab-files");
        expectText("#files-summary", "1 added, 0 removed, no change files");
        click("#tab-sql");
        runSql("SELECT id * 10 FROM sales_2026 ORDER BY 1");
        expectRows("#sql-grid", 1, "10", "20");
        runSql("SELECT count(*) FROM range(1000000000000)");
        click("#sql-cancel");
        expectText(".grid-cover", "was cancelled");

        runSql("DELETE FROM sales_2026 WHERE id = 1");
        click("#dialog-cancel");
        assertThat(table.latest()).isEqualTo(1);
        click("#sql-run");
        click("#dialog-accept");
        expectText("#table-subtitle", "version 2");
        click("#sql-history");
        click("SELECT id * 10 FROM sales_2026 ORDER BY 1");
        assertThat(source("#sql-editor")).startsWith("SELECT id * 10");

        click("#tab-files");
        expectText(".mark-added", "new", "+ added");
        expectText(".mark-removed", "− removed");
        click(".mark-change_file");
        expectRows("#file-grid", 2, "delete 1");
        click(".mark-commit");
        eventually(() -> assertThat(source("#file-json")).contains("\n    \"operation\": \"DELETE\""));
    }

    @Test
    void theSnippetFollowsASliderAndHighlightsItsLine() throws IOException {
        openWindow(HandWrittenLog.start(root.resolve("orders")).path());
        click("#tab-live");
        click("#code-toggle");
        click("#code-scala");
        enter("#max-files-value", "7");

        CodeArea code = find("#live-code", CodeArea.class);
        assertThat(onUiThread(() -> code.getParagraphs().stream()
                        .filter(line -> line.getParagraphStyle().contains("lit"))
                        .map(line -> line.getText().strip())
                        .toList()))
                .containsExactly(".option(\"maxFilesPerTrigger\", 7)");
        click("#code-copy");
        assertThat(onUiThread(() -> Clipboard.getSystemClipboard().getString()))
                .contains("val changes = spark.readStream");
    }

    @Test
    void aCellAndRowsOfThePlaygroundAreEditedAsCommits() {
        new Playground(TestSpark.ENGINE, TestSpark.CHANGES, folders().playground())
                .createFrom(
                        "CREATE TABLE orders USING delta AS SELECT * FROM VALUES (1, 'a'), (2, 'b') AS v(id, name)",
                        new Cancellation());
        openWindow(folders().playground());
        click("#tab-data");
        expectRows("#data-grid", 2, "1 a", "2 b");
        robot.doubleClickOn("b");
        enter("#cell-editor", "O'Neil");
        expectRows("#data-grid", 2, "1 a", "2 O'Neil");
        expectText("#playground-statement", "UPDATE orders SET name = 'O\\'Neil' WHERE id = 2");

        click("#row-add");
        enter("#new-0", "3");
        expectRows("#data-grid", 2, "1 a", "2 O'Neil", "3 null");
        click("a");
        click("#row-delete");
        expectRows("#data-grid", 2, "2 O'Neil", "3 null");
        expectText("#table-subtitle", "version 3");
    }

    @Test
    void everyControlOfEveryScreenHasAName() throws IOException {
        openWindow(HandWrittenLog.start(root.resolve("orders")).path());
        for (String tab : List.of(
                "#tab-changes", "#tab-live", "#code-toggle", "#tab-data", "#tab-files", "#tab-sql", "#lessons")) {
            click(tab);
            Set<Node> controls = onUiThread(() -> robot.lookup((Node node) ->
                            node instanceof Control && node.isFocusTraversable() && Nodes.isShowing(node))
                    .queryAll());
            assertThat(controls)
                    .hasSizeGreaterThan(5)
                    .allSatisfy(control -> assertThat(Objects.toString(
                                    onUiThread(() -> control.queryAccessibleAttribute(AccessibleAttribute.TEXT)), ""))
                            .as("%s in %s", control, tab)
                            .isNotBlank());
        }
    }
}
