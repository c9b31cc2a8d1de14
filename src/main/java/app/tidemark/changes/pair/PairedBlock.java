package app.tidemark.changes.pair;

import app.tidemark.changes.store.Entries;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.CommitDigest;

/** The lines of one version once its images are paired. */
public record PairedBlock(long version, Entries entries, ChangeCounts counts, CommitDigest digest) {}
