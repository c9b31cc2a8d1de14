package app.tidemark.ui.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TimelineScaleTest {
    @Test
    void theTicksArePowersOfTenThatFitUnderTheTallestBar() {
        assertThat(new TimelineScale(3).ticks()).containsExactly(10L, 1L);
        assertThat(new TimelineScale(20_040).ticks()).containsExactly(10_000L, 100L, 1L);
        assertThat(new TimelineScale(20_040).heightOf(10_000)).isBetween(0.9, 1.0);
    }

    @Test
    void aLabelGivesTheDayAndThenTheTimesWithinIt() {
        Instant time = Instant.parse("2026-03-10T09:14:00Z");
        Clock clock = Clock.fixed(time, ZoneOffset.UTC);
        assertThat(TimelineScale.when(time, Optional.empty(), clock)).isEqualTo("10 Mar");
        assertThat(TimelineScale.when(time, Optional.of(time.minusSeconds(60)), clock))
                .isEqualTo("09:14");
        assertThat(TimelineScale.when(time.minus(Duration.ofDays(365)), Optional.empty(), clock))
                .isEqualTo("10 Mar 2025");
    }
}
