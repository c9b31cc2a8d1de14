package app.tidemark.model;

import static java.util.stream.Collectors.joining;

import app.tidemark.i18n.Text;
import java.io.Serializable;
import java.util.List;

/**
 * The evidence on which a commit's images were paired.
 *
 * @param duplicateKeys how many values of the key more than one row had
 */
public record Pairing(Evidence evidence, List<String> columns, long duplicateKeys) implements Serializable {
    public static final Pairing NOT_NEEDED = new Pairing(Evidence.NOT_NEEDED, List.of(), 0);

    private static final int NAMED_COLUMNS = 4;

    public enum Evidence {
        NOT_NEEDED("pairing.notNeeded"),
        ROW_ID("pairing.rowId"),
        USER_KEY("pairing.userKey"),
        OVERWRITE("pairing.overwrite"),
        ONLY_UPDATE("pairing.onlyUpdate"),
        WRITER_ORDER("pairing.writerOrder"),
        MERGE_CONDITION("pairing.mergeCondition"),
        UNIQUE_COLUMNS("pairing.uniqueColumns"),
        SAME_ROWS("pairing.sameRows"),
        NONE("pairing.none");

        private final String key;

        Evidence(String key) {
            this.key = key;
        }
    }

    public String inWords() {
        String names = columns.stream().limit(NAMED_COLUMNS).collect(joining(", "));
        return Text.of(evidence.key, columns.size() > NAMED_COLUMNS ? names + ", …" : names);
    }
}
