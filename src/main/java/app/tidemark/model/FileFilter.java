package app.tidemark.model;

/** Chooses among the files that the feed reads for a commit. */
public interface FileFilter {
    FileFilter ALL = (version, index) -> true;

    /** @param index the file's index among them, as in a stream's offset */
    boolean accepts(long version, int index);
}
