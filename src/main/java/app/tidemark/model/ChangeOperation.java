package app.tidemark.model;

import app.tidemark.i18n.Text;

/** The kind of change that a line shows, in any view. */
public enum ChangeOperation {
    INSERT("insert", "effect.insert"),
    UPDATE("update", "effect.update"),
    DELETE("delete", "effect.delete"),
    UNCHANGED("update", "effect.unchanged"),
    UNPAIRED("unpaired", "effect.unpaired");

    private final String word;
    private final String labelKey;

    ChangeOperation(String word, String labelKey) {
        this.word = word;
        this.labelKey = labelKey;
    }

    public static ChangeOperation of(ChangeType type) {
        return switch (type) {
            case INSERT -> INSERT;
            case DELETE -> DELETE;
            case UPDATE_PREIMAGE, UPDATE_POSTIMAGE -> UPDATE;
        };
    }

    /** The value of {@code type} in the paired and net output. */
    public String word() {
        return word;
    }

    public String label() {
        return Text.of(labelKey);
    }

    /** "3 inserts". */
    public String formatCount(long count) {
        return Text.of(labelKey + ".counted", count);
    }

    /** The counts for a single line with this operation. */
    public ChangeCounts countOfOne() {
        return switch (this) {
            case INSERT -> new ChangeCounts(1, 0, 0, 0);
            case UPDATE -> new ChangeCounts(0, 1, 1, 0);
            case DELETE -> new ChangeCounts(0, 0, 0, 1);
            case UNCHANGED -> new ChangeCounts(0, 0, 0, 0, 1, 0);
            case UNPAIRED -> new ChangeCounts(0, 0, 0, 0, 0, 1);
        };
    }
}
