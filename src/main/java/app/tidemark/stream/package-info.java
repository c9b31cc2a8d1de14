/** A tail's life cycle, and the delivery of its batches exactly once and in order. */
@NullMarked
package app.tidemark.stream;

import org.jspecify.annotations.NullMarked;
