/** Owns the one SparkSession, and turns its failures into problems that a user can act on. */
@NullMarked
package app.tidemark.engine;

import org.jspecify.annotations.NullMarked;
