package app.tidemark.model;

import static java.util.Objects.requireNonNull;

import app.tidemark.i18n.Text;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table, as the timeline needs it. The rest is in {@link CommitDetails}.
 *
 * @param time when it was written: Delta's timestamp, or the writer's own if copying the table has reset Delta's
 * @param deltaTime what Delta reports as {@code _commit_timestamp}
 * @param predicate the condition of an UPDATE, DELETE or MERGE, or ""
 * @param author the start of its user, job and {@code userMetadata}, for a search
 * @param estimate the rows changed, by the writer's metrics; only reading them gives exact counts
 * @param hasMetrics whether the writer counted the rows itself. If not, the estimate is from the files.
 * @param definition the table after this commit; null where the log no longer says
 */
public record Commit(
        long version,
        Instant time,
        Instant deltaTime,
        String operation,
        String predicate,
        String writer,
        String author,
        FeedCoverage coverage,
        FileSummary fileSummary,
        ChangeCounts estimate,
        boolean hasMetrics,
        @Nullable TableDefinition definition,
        List<SchemaChange> schemaChanges)
        implements Serializable {

    /**
     * The files that hold a commit's changes.
     *
     * @param changeFiles whether they are files in {@code _change_data}, rather than the data files added and removed
     * @param present whether they were all on disk when last looked for
     */
    public record FileSummary(int files, long bytes, boolean changeFiles, boolean present) implements Serializable {
        public static final FileSummary NONE = new FileSummary(0, 0, false, true);
    }

    public TableDefinition table() {
        return requireNonNull(definition, "The log has no definition for this version");
    }

    /** "v41 MERGE". */
    public String title() {
        return (VersionRange.of(version).brief() + " " + operation).strip();
    }

    /** Whether its operation, writer, author or predicate has each of some words, in any letter case. */
    public boolean mentions(String words) {
        if (words.isBlank()) {
            return true;
        }
        String all = String.join("\n", operation, writer, author, predicate).toLowerCase(Locale.ROOT);
        return Stream.of(words.toLowerCase(Locale.ROOT).split("\\s+")).allMatch(all::contains);
    }

    /**
     * Whether its feed may show a changed row as a delete and an insert, as that of an overwrite or a RESTORE does. If it also
     * drops or retypes a column, no old row is the same as a new one.
     */
    public boolean mayReplaceRows() {
        return isRecorded()
                && isSchemaReadCompatible()
                && (fileSummary.changeFiles
                        ? operation.matches("WRITE|RESTORE|.*REPLACE.*")
                        : !operation.matches("MERGE|UPDATE|DELETE") && estimate.deletes() > 0);
    }

    public boolean isRecorded() {
        return coverage == FeedCoverage.RECORDED;
    }

    /** Whether the feed was off, but the files that the commit added and removed are all still there. */
    public boolean canBeReconstructed() {
        return coverage == FeedCoverage.OFF && fileSummary.present();
    }

    /** Whether its changes can be read: from the feed, or by comparing its files if {@code reconstruct} allows that. */
    public boolean isReadable(boolean reconstruct) {
        return isRecorded() || (reconstruct && canBeReconstructed());
    }

    /** Whether files written before this commit can be read under its schema. */
    public boolean isSchemaReadCompatible() {
        return schemaChanges.stream().allMatch(SchemaChange::isAdditive);
    }

    /** A sentence with both counts, if the writer's metrics disagree with the rows that the feed holds. */
    public Optional<String> metricsMismatch(ChangeCounts read) {
        return hasMetrics && isRecorded() && !estimate.equals(read)
                ? Optional.of(Text.of("remark.metrics", version, inWords(estimate), inWords(read)))
                : Optional.empty();
    }

    private static String inWords(ChangeCounts counts) {
        return Text.of(
                "remark.metrics.counts", counts.inserts(), counts.preimages(), counts.postimages(), counts.deletes());
    }

    /** A copy with the result of a new check for its files. */
    public Commit withFilesPresent(boolean present) {
        boolean feedOn = coverage == FeedCoverage.RECORDED || coverage == FeedCoverage.VACUUMED;
        FeedCoverage now = !feedOn ? coverage : present ? FeedCoverage.RECORDED : FeedCoverage.VACUUMED;
        FileSummary files = new FileSummary(fileSummary.files, fileSummary.bytes, fileSummary.changeFiles, present);
        return new Commit(
                version,
                time,
                deltaTime,
                operation,
                predicate,
                writer,
                author,
                now,
                files,
                estimate,
                hasMetrics,
                definition,
                schemaChanges);
    }
}
