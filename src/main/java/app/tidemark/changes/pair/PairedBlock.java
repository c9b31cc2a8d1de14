package app.tidemark.changes.pair;

import app.tidemark.changes.store.Entries;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.CommitDigest;

/** The changes of one commit after its preimages and postimages have been paired. */
public record PairedBlock(long version, Entries entries, ChangeCounts counts, CommitDigest digest) {}
