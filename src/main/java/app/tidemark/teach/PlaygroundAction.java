package app.tidemark.teach;

import app.tidemark.i18n.Text;
import java.util.List;

/** The changes that the playground's buttons make to its table. */
public enum PlaygroundAction {
    INSERT("playground.insert"),
    UPDATE("playground.update"),
    DELETE("playground.delete"),
    MERGE("playground.merge"),
    APPEND_FILES("playground.appendFiles"),
    UPDATE_ALL("playground.updateAll"),
    ADD_COLUMN("playground.addColumn"),
    RENAME_COLUMN("playground.renameColumn"),
    OPTIMIZE("playground.optimize"),
    RESTORE("playground.restore"),
    VACUUM("playground.vacuum");

    /** The actions that change a few rows. The automatic writer picks from these. */
    public static final List<PlaygroundAction> ROW_LEVEL = List.of(INSERT, UPDATE, DELETE, MERGE);

    private final String key;

    PlaygroundAction(String key) {
        this.key = key;
    }

    public String label() {
        return Text.of(key);
    }
}
