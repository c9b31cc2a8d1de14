package app.tidemark.teach;

import app.tidemark.model.Text;
import java.util.List;

/** The changes that the playground makes at a click. */
public enum Move {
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

    /** The four that change a few rows, which the automatic writer also makes. */
    public static final List<Move> EVERYDAY = List.of(INSERT, UPDATE, DELETE, MERGE);

    private final String key;

    Move(String key) {
        this.key = key;
    }

    public String label() {
        return Text.of(key);
    }
}
