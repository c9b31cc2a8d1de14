/** Owns the one SparkSession, and translates its exceptions into errors that a user can act on. */
@NullMarked
package app.tidemark.engine;

import org.jspecify.annotations.NullMarked;
