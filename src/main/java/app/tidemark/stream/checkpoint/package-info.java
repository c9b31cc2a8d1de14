/** Reads Spark's checkpoints, stores a tail's own, and diagnoses what would stop a stream. */
@NullMarked
package app.tidemark.stream.checkpoint;

import org.jspecify.annotations.NullMarked;
