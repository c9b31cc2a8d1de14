/** Turns a table's transaction log into a timeline, without Spark. Nothing here writes. */
@NullMarked
package app.tidemark.log;

import org.jspecify.annotations.NullMarked;
