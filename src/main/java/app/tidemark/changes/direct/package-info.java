/**
 * Reads a commit's Parquet files without Spark, where the result is certain to equal Spark's. Spark reads all other
 * files.
 */
@NullMarked
package app.tidemark.changes.direct;

import org.jspecify.annotations.NullMarked;
