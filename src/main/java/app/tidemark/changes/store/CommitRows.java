package app.tidemark.changes.store;

import app.tidemark.model.ChangeCounts;
import java.util.List;

/**
 * The rows of one version, in a fixed order.
 *
 * @param files the Parquet files that the rows came from
 */
public record CommitRows(
        long version, RowRefList refs, ChangeCounts counts, List<String> files, boolean reconstructed) {}
