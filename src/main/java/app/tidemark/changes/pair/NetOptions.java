package app.tidemark.changes.pair;

import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * How removed and added rows are matched in a net change.
 *
 * @param schema the columns to compare
 * @param ignored the ids of the columns whose changes do not count
 * @param ofSnapshots whether the rows are those of two snapshots, in each of which a key must occur only once
 */
public record NetOptions(Schema schema, List<Field> key, Set<String> ignored, boolean ofSnapshots)
        implements Serializable {
    public static NetOptions of(Schema schema, List<Field> key) {
        return new NetOptions(schema, key, Set.of(), false);
    }

    /** The columns in which two rows must agree to affect each other. */
    public List<Field> identity() {
        return key.isEmpty() ? schema.without(ignored).fields() : key;
    }

    /** A number that is the same for any two rows that can affect each other, so that the work can be divided by it. */
    public long groupOf(StoredRow row) {
        return Fingerprint.of(row, key.isEmpty() ? countedIn(row.schema()) : key)
                .high();
    }

    /** Rows that share no column with the schema are compared on their own columns. */
    Schema comparedIn(Schema own) {
        return schema.fields().stream().anyMatch(field -> own.indexOf(field) >= 0) ? schema : own;
    }

    List<Field> countedIn(Schema own) {
        return ignored.isEmpty()
                ? comparedIn(own).fields()
                : comparedIn(own).without(ignored).fields();
    }
}
