package app.tidemark.teach.lesson;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a step can say will be so once it is done. */
public enum Claim {
    OPERATION(".+"),
    FEED("on|off"),
    INSERTS("\\d+"),
    UPDATES("\\d+"),
    DELETES("\\d+"),
    UNREADABLE("\\d+"),
    ADDED_FILES("\\d+"),
    REMOVED_FILES("\\d+"),
    CHANGE_FILES("\\d+"),
    FILE_HAS(".+"),
    ROWS("\\d+"),
    FAILS(".+"),
    BATCH_IDS("\\d+([ ,;]+\\d+)*"),
    BATCH_ROWS("\\d+([ ,;]+\\d+)*"),
    BATCH_FILES("\\d+([ ,;]+\\d+)*"),
    SUB_BATCHES("\\d+([ ,;]+\\d+)*"),
    HOLDS(".+");

    private final Pattern form;

    Claim(String form) {
        this.form = Pattern.compile(form, Pattern.DOTALL | Pattern.CASE_INSENSITIVE);
    }

    boolean accepts(String text) {
        return form.matcher(text).matches();
    }

    boolean isMet(String claimed, String found) {
        return switch (this) {
            case HOLDS -> found.equals("true");
            case FAILS, FILE_HAS -> found.toLowerCase(Locale.ROOT).contains(claimed.toLowerCase(Locale.ROOT));
            default -> claimed.replaceAll("[ ,;]+", " ").equalsIgnoreCase(found);
        };
    }
}
