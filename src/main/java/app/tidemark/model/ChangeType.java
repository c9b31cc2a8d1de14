package app.tidemark.model;

import app.tidemark.error.ErrorCode;
import java.util.Locale;

/** The four values of {@code _change_type}. */
public enum ChangeType {
    INSERT,
    UPDATE_PREIMAGE,
    UPDATE_POSTIMAGE,
    DELETE;

    private final String word = name().toLowerCase(Locale.ROOT);

    /** @param version used with {@code file} in the error message for an unknown value */
    public static ChangeType of(String word, long version, Object file) {
        return switch (word) {
            case "insert" -> INSERT;
            case "update_preimage" -> UPDATE_PREIMAGE;
            case "update_postimage" -> UPDATE_POSTIMAGE;
            case "delete" -> DELETE;
            default -> throw ErrorCode.UNKNOWN_CHANGE_TYPE.exception(word, version, file);
        };
    }

    public String word() {
        return word;
    }

    /** Whether the row shows the state after the change. */
    public boolean isAfter() {
        return this == INSERT || this == UPDATE_POSTIMAGE;
    }
}
