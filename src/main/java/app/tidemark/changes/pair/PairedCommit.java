package app.tidemark.changes.pair;

import app.tidemark.changes.store.RowRefList;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.UpdateSummary;

/** The changes of one commit after its preimages and postimages have been paired. */
public record PairedCommit(long version, RowRefList entries, ChangeCounts counts, UpdateSummary digest) {}
