/** Micro-batches: planning them from the log, reading their rows, and splitting them into sub-batches. */
@NullMarked
package app.tidemark.stream.batch;

import org.jspecify.annotations.NullMarked;
