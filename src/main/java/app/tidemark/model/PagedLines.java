package app.tidemark.model;

import java.util.List;

/** What a grid shows. The lines never change, and may be on disk: ask for a page at a time. */
public interface PagedLines {
    Schema columns();

    long size();

    /** Up to {@code count} lines from {@code from} on. */
    List<Line> slice(long from, int count);
}
