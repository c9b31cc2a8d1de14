/** A micro-batch: how the log is cut into them, their rows, and their sub-batches. */
@NullMarked
package app.tidemark.stream.batch;

import org.jspecify.annotations.NullMarked;
