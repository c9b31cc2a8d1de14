package app.tidemark.ui.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.VersionRange;
import org.junit.jupiter.api.Test;

class TimelineZoomTest {
    @Test
    void aLongHistoryOpensOnItsEndAndKeepsUpWithNewCommits() {
        TimelineZoom zoom = new TimelineZoom(new VersionRange(0, 99_999));
        zoom.setAll(new VersionRange(0, 100_000));
        assertThat(zoom.window().get()).isEqualTo(new VersionRange(99_921, 100_000));
    }

    @Test
    void aViewOfThePastStaysPutAndNeverLeavesTheLog() {
        TimelineZoom zoom = new TimelineZoom(new VersionRange(10, 999));
        zoom.reveal(VersionRange.of(500));
        VersionRange window = zoom.window().get();
        zoom.setAll(new VersionRange(10, 1_000));
        assertThat(zoom.window().get()).isEqualTo(window).matches(range -> range.contains(500));
        zoom.scale(1_000, 0.5);
        assertThat(zoom.window().get()).isEqualTo(new VersionRange(10, 1_000));
    }
}
