/**
 * Reads a commit's Parquet files without Spark, where the result is certain to be Spark's. For anything else it gives up,
 * and Spark reads them.
 */
@NullMarked
package app.tidemark.changes.direct;

import org.jspecify.annotations.NullMarked;
