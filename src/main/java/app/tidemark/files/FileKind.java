package app.tidemark.files;

import app.tidemark.i18n.Text;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of file and folder in a table or a checkpoint, each with a pattern for its path. The first match wins. */
public enum FileKind {
    CHECKSUM("file.checksum", "(.*/)?\\.[^/]*\\.crc"),
    TEMPORARY("file.temporary", ".*\\.tmp"),
    TABLE("file.table", "table/"),
    LOG("file.log", "table/_delta_log/"),
    COMMIT("file.commit", "table/_delta_log/\\d+\\.json"),
    SUMMARY("file.summary", "table/_delta_log/\\d+\\.crc"),
    LOG_CHECKPOINT("file.logCheckpoint", "table/_delta_log/(\\d+\\.checkpoint\\..*|_sidecars/.*)"),
    LAST_CHECKPOINT("file.lastCheckpoint", "table/_delta_log/_last_checkpoint"),
    COMPACTED("file.compacted", "table/_delta_log/[\\d.]+\\.compacted\\.json"),
    STAGED("file.staged", "table/_delta_log/_(staged_)?commits/.*"),
    LAST_VACUUM("file.lastVacuum", "table/_delta_log/_last_vacuum_info"),
    CHANGE_FOLDER("file.changeFolder", "table/_change_data/"),
    CHANGE_FILE("file.changeFile", "table/(_change_data/.*|(.*/)?cdc-[^/]*)\\.parquet"),
    DELETION_VECTOR("file.deletionVector", "table/(.*/)?deletion_vector_[^/]*\\.bin"),
    DATA("file.data", "table/.*\\.parquet"),
    PARTITION("file.partition", "table/(.*/)?[^/]+=[^/]*/"),
    PREFIX("file.prefix", "table/(_change_data/)?[0-9A-Za-z]{2}/"),
    MARKER("file.marker", "table/\\.tidemark-playground"),
    CHECKPOINT("file.checkpoint", "checkpoint/"),
    OFFSETS("file.offsets", "checkpoint/offsets/"),
    OFFSET("file.offset", "checkpoint/offsets/\\d+"),
    BATCHES_DONE("file.batchesDone", "checkpoint/commits/"),
    BATCH_DONE("file.batchDone", "checkpoint/commits/\\d+"),
    QUERY_ID("file.queryId", "checkpoint/metadata"),
    SOURCES("file.sources", "checkpoint/sources/.*"),
    TAIL_STATE("file.tailState", "checkpoint/tidemark\\.json"),
    LOCK("file.lock", "checkpoint/tidemark\\.lock"),
    OTHER("file.other", "(?s).*");

    private final String key;
    private final Pattern pattern;

    FileKind(String key, String pattern) {
        this.key = key;
        this.pattern = Pattern.compile(pattern);
    }

    /** @param path a path that starts with "table/" or "checkpoint/", and ends with a slash for a folder */
    static FileKind ofPath(String path) {
        return Stream.of(values())
                .filter(kind -> kind.pattern.matcher(path).matches())
                .findFirst()
                .orElseThrow();
    }

    public String label() {
        return Text.of(key + ".label");
    }

    public String explanation() {
        return Text.of(key);
    }

    /**
     * Whether it can be previewed as JSON. The lock file can't: on POSIX systems, reading it would release the lock.
     */
    public boolean isJson() {
        return switch (this) {
            case COMMIT, SUMMARY, LAST_CHECKPOINT, COMPACTED, LAST_VACUUM -> true;
            case OFFSET, BATCH_DONE, QUERY_ID, TAIL_STATE -> true;
            default -> false;
        };
    }
}
