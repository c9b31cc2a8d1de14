/** Reads versions of a table's feed with Spark, span by span across gaps and schema changes. */
@NullMarked
package app.tidemark.changes.read;

import org.jspecify.annotations.NullMarked;
