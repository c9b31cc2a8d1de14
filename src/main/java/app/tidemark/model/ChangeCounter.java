package app.tidemark.model;

/** Counts rows by change type. */
public final class ChangeCounter {
    private long inserts;
    private long preimages;
    private long postimages;
    private long deletes;

    public void add(ChangeType type) {
        switch (type) {
            case INSERT -> inserts++;
            case UPDATE_PREIMAGE -> preimages++;
            case UPDATE_POSTIMAGE -> postimages++;
            case DELETE -> deletes++;
        }
    }

    public ChangeCounts counts() {
        return new ChangeCounts(inserts, preimages, postimages, deletes);
    }
}
