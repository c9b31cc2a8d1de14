package app.tidemark.model;

import app.tidemark.i18n.Text;

/** Whether the changes of a version can be read from the feed, and if not, why. */
public enum FeedCoverage {
    RECORDED("recorded", "coverage.recorded"),
    OFF("off", "coverage.off"),
    /** The commit is in the log, but files that hold its changes are not on disk. */
    VACUUMED("gone", "coverage.vacuumed"),
    /** The commit, or the earlier log that defines its table, is cleaned up or damaged. */
    UNLOGGED("gone", "coverage.unlogged");

    private final String word;
    private final String labelKey;

    FeedCoverage(String word, String labelKey) {
        this.word = word;
        this.labelKey = labelKey;
    }

    /** The value of {@code feed} in the output of {@code history}. */
    public String word() {
        return word;
    }

    public String label() {
        return Text.of(labelKey);
    }

    public String reason() {
        return Text.of(labelKey + ".reason");
    }
}
