package app.tidemark.model;

import app.tidemark.i18n.Text;

/** The three ways to look at a range. */
public enum ViewKind {
    /** An update is one line. */
    PAIRED("view.paired"),
    /** One line for each row that differs between the two ends of the range. */
    NET("view.net"),
    /** The feed's own rows. */
    RAW("view.raw");

    private final String key;

    ViewKind(String key) {
        this.key = key;
    }

    public String label() {
        return Text.of(key);
    }

    public String hint() {
        return Text.of(key + ".hint");
    }
}
