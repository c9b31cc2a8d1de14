package app.tidemark.log;

import java.util.Map;

/**
 * The details of a commit that identify its writer.
 *
 * @param writtenAt the writer's own time, in milliseconds, which copying the table does not change
 * @param transactions the {@code txnVersion} that it sets for each {@code txnAppId}
 */
public record CommitOrigin(long writtenAt, Map<String, Long> transactions, String userMetadata) {}
