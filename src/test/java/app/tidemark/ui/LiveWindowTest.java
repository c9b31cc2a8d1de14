package app.tidemark.ui;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.testing.TestOrder;
import app.tidemark.testing.TestTable;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Slider;
import javafx.scene.input.ScrollEvent;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Order(TestOrder.WINDOW)
class LiveWindowTest extends WindowFixture {
    private static final String GRID = "#live-grid";

    @Test
    void startTheTailWriteAndSeeTheRowsAcrossASliderMoveAndAPause() {
        TestTable table =
                TestTable.create(root.resolve("t"), "id INT, status STRING").insert("(1, 'new')");
        openWindow(table.path());
        click("#tab-live");
        click("#live-run");
        expectText("#live-phase", "running");
        table.insert("(2, 'new')").sql("UPDATE $T SET status = 'paid' WHERE id = 1");
        expectRows(GRID, 3, "insert 2 new", "update 1 new → paid");

        click("#live-run");
        expectText("#live-phase", "paused");
        table.insert("(3, 'new')").insert("(4, 'new')");
        expectText("#live-behind", "2 versions behind");
        Slider files = find("#max-files", Slider.class);
        robot.interact(() -> files.setValue(0));
        eventually(() -> assertThat(texts("#forecast").stream().filter(text -> text.startsWith("batch")))
                .hasSize(2));
        click("#live-step");
        expectText("#live-behind", "1 version behind");
        expectText("#live-phase", "paused");
        expectRows(GRID, 2, "insert 2", "update 1", "insert 3");

        click("#live-stop");
        click("#resume-saved");
        expectRows(GRID, 2, "insert 4");
    }

    @Test
    void scrollingUpHoldsTheViewStillUntilTheUserFollowsAgain() {
        TestTable table = TestTable.create(root.resolve("t"), "id BIGINT")
                .sql("INSERT INTO $T SELECT * FROM range(0, 100, 1, 1)");
        openWindow(table.path());
        click("#tab-live");
        click("#live-from");
        click("#start-snapshot");
        click("#live-run");
        eventually(() -> assertThat(rows(GRID, 2)).endsWith("insert 99"));

        // Monocle has no mouse wheel.
        Node flow = find(GRID + " .virtual-flow", Node.class);
        robot.interact(() -> flow.fireEvent(new ScrollEvent(
                ScrollEvent.SCROLL,
                0,
                0,
                0,
                0,
                false,
                false,
                false,
                false,
                false,
                false,
                0,
                120,
                0,
                120,
                ScrollEvent.HorizontalTextScrollUnits.NONE,
                0,
                ScrollEvent.VerticalTextScrollUnits.NONE,
                0,
                0,
                null)));
        find("#live-follow", Button.class);
        awaitLayout();
        List<String> held = rows(GRID, 2);
        table.insert("100");
        expectText("#live-follow", "1 new change");
        assertThat(rows(GRID, 2)).isEqualTo(held).doesNotContain("insert 99");
        click("#live-follow");
        eventually(() -> assertThat(rows(GRID, 2)).endsWith("insert 100"));
    }

    @Tag("slow")
    @Test
    void thePlaygroundIsMadeAtAClickFeedsAMirrorAndCanBeReset() {
        openWindow(null);
        click("#welcome-playground");
        expectText("#table-subtitle", "version 5");
        click("#tab-live");
        click("#live-send");
        click("#send-mirror");
        click(".column-picker .check-box");
        enter("#target-path", root.resolve("mirror").toString());
        click("#live-run");
        expectText("#status", "before version 6");
        click("#playground-delete");
        eventually(() -> assertThat(rows(GRID, 1)).endsWith("delete"));
        expectText("#status", "before version 7");
        click("#verify");
        expectText(".dialog-pane", "The mirror equals version 6");
        click("#dialog-cancel");

        click("Write automatically");
        eventually(() -> assertThat(texts("#status")).singleElement().asString().doesNotContain("before version 7"));
        click("#playground-more");
        click("#playground-reset");
        click("#dialog-accept");
        eventually(() ->
                assertThat(texts("#table-subtitle")).singleElement().asString().endsWith("version 5"));
    }
}
