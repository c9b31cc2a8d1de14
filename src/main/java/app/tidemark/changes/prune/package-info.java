/** Reads only the rows that a condition needs: those that match it, and those that they are paired or netted with. */
@NullMarked
package app.tidemark.changes.prune;

import org.jspecify.annotations.NullMarked;
