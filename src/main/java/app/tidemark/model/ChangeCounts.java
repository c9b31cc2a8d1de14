package app.tidemark.model;

import static java.util.stream.Collectors.joining;

import app.tidemark.i18n.Text;
import java.io.Serializable;
import java.util.stream.Stream;

/**
 * Counts of the feed's rows by change type. After pairing, images that do not form an ordinary update are counted as
 * unchanged or unpaired instead.
 *
 * @param unchanged updates whose two images are the same
 * @param unpaired images whose other half is not known
 */
public record ChangeCounts(long inserts, long preimages, long postimages, long deletes, long unchanged, long unpaired)
        implements Serializable {
    public static final ChangeCounts NONE = new ChangeCounts(0, 0, 0, 0);

    public ChangeCounts(long inserts, long preimages, long postimages, long deletes) {
        this(inserts, preimages, postimages, deletes, 0, 0);
    }

    public static ChangeCounts of(ChangeType kind, long rows) {
        return switch (kind) {
            case INSERT -> new ChangeCounts(rows, 0, 0, 0);
            case UPDATE_PREIMAGE -> new ChangeCounts(0, rows, 0, 0);
            case UPDATE_POSTIMAGE -> new ChangeCounts(0, 0, rows, 0);
            case DELETE -> new ChangeCounts(0, 0, 0, rows);
        };
    }

    public ChangeCounts plus(ChangeCounts other) {
        return new ChangeCounts(
                inserts + other.inserts,
                preimages + other.preimages,
                postimages + other.postimages,
                deletes + other.deletes,
                unchanged + other.unchanged,
                unpaired + other.unpaired);
    }

    /** An update is two rows, a preimage and a postimage. */
    public long updates() {
        return Math.max(preimages, postimages);
    }

    public long changes() {
        return inserts + updates() + deletes + unchanged + unpaired;
    }

    public long rows() {
        return inserts + preimages + postimages + deletes + 2 * unchanged + unpaired;
    }

    public long count(ChangeOperation operation) {
        return switch (operation) {
            case INSERT -> inserts;
            case UPDATE -> updates();
            case DELETE -> deletes;
            case UNCHANGED -> unchanged;
            case UNPAIRED -> unpaired;
        };
    }

    /** "3 inserts, 1 update". */
    public String inWords() {
        String words = Stream.of(ChangeOperation.values())
                .filter(operation -> count(operation) > 0)
                .map(operation -> operation.formatCount(count(operation)))
                .collect(joining(", "));
        return words.isEmpty() ? Text.of("counts.none") : words;
    }
}
