package app.tidemark.log;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.TableDefinition;
import app.tidemark.storage.StoragePath;
import app.tidemark.storage.TableRef;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Function;

/** Where a table's commits and checkpoints come from. Nothing else in this package reads the {@code _delta_log} itself. */
interface CommitSource {
    /** The versions that have a commit and those that have a complete checkpoint. At least one of the sets has a version. */
    record Versions(NavigableSet<Long> commits, NavigableSet<Long> checkpoints) {
        long first() {
            return commits.isEmpty() ? checkpoints.last() : commits.first();
        }

        long latest() {
            return Math.max(commits.isEmpty() ? 0 : commits.last(), checkpoints.isEmpty() ? 0 : checkpoints.last());
        }
    }

    static CommitSource of(TableRef table) {
        return table.isRemote() ? new RemoteLogFolder(table) : new LocalLogFolder(table);
    }

    Versions list(Cancellation cancellation);

    boolean has(long version);

    /** The file that holds a commit, or would hold it. */
    StoragePath fileOf(long version);

    CommitActions read(long version);

    /** Applies {@code reader} to each of some versions, in parallel where that is faster. The results keep their order. */
    <T> List<T> readEach(List<Long> versions, Function<Long, T> reader, Cancellation cancellation);

    /** The time of a commit's file in milliseconds, or 0 if there is none. */
    long modified(long version);

    /**
     * A text that changes whenever a commit is rewritten or removed.
     *
     * @param refresh whether to bypass any cache
     */
    String fingerprint(long version, boolean refresh);

    /** The table's definition at a version that has a checkpoint. */
    TableDefinition definitionAt(long checkpoint);

    /** The table's files at a version, in the order of a stream's initial snapshot: by time, and then by path. */
    List<FileAction> filesAt(long version);

    /** The last {@code txnVersion} that an application wrote up to a version. */
    Optional<Long> lastTransaction(long version, String appId);
}
