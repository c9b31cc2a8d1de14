/** Parses and evaluates ordinary SQL conditions without Spark, on rows and on the statistics of many rows. */
@NullMarked
package app.tidemark.condition;

import org.jspecify.annotations.NullMarked;
