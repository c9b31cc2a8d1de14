/** Reads ranges of a table's feed: raw, paired and net, a row's history, the table at a version, and exports. */
@NullMarked
package app.tidemark.changes;

import org.jspecify.annotations.NullMarked;
