/** Reads feed files with Spark, and moves rows between Spark jobs and the row store. */
@NullMarked
package app.tidemark.changes.spark;

import org.jspecify.annotations.NullMarked;
