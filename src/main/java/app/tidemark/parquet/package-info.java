/** Opens Parquet files without Spark or Hadoop, and reads chosen columns and pages of them. */
@NullMarked
package app.tidemark.parquet;

import org.jspecify.annotations.NullMarked;
