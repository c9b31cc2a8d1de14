/** Checkpoints: reading any of Spark's, keeping a tail's own, and finding what blocks one. */
@NullMarked
package app.tidemark.stream.checkpoint;

import org.jspecify.annotations.NullMarked;
