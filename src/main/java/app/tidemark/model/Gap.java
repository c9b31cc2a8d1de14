package app.tidemark.model;

import app.tidemark.i18n.Text;
import java.util.List;

/** Consecutive versions that can't be read, all for one reason. */
public record Gap(VersionRange versions, FeedCoverage coverage) implements Line.Skipped {
    /** Adds a version to a list of gaps, oldest first, as part of the last gap if it continues that. */
    public static void extend(List<Gap> gaps, long version, FeedCoverage coverage) {
        int last = gaps.size() - 1;
        if (last >= 0
                && gaps.get(last).coverage == coverage
                && gaps.get(last).versions.to() == version - 1) {
            gaps.set(last, new Gap(gaps.get(last).versions.including(version), coverage));
        } else {
            gaps.add(new Gap(VersionRange.of(version), coverage));
        }
    }

    @Override
    public String inWords() {
        return Text.of("gap.skipped", versions.inWords(), coverage.reason());
    }
}
