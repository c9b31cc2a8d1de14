package app.tidemark.ui.table;

/** The tabs of an open table, in the order in which they are shown. */
public enum TableTab {
    CHANGES("tab.changes"),
    LIVE("tab.live"),
    DATA("tab.data"),
    FILES("tab.files"),
    SQL("tab.sql");

    private final String titleKey;

    TableTab(String titleKey) {
        this.titleKey = titleKey;
    }

    public String titleKey() {
        return titleKey;
    }

    boolean hasCodePanel() {
        return this != FILES && this != SQL;
    }
}
