package app.tidemark.model;

import java.util.List;

/** The lines of a grid. They are immutable and may be on disk, so read them a page at a time. */
public interface PagedLines {
    Schema columns();

    long size();

    /** Up to {@code count} lines from {@code from} on. */
    List<Line> slice(long from, int count);
}
