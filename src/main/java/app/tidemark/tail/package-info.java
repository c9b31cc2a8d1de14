/** The records of a tail: its settings, destination, offsets and batch summaries. The package stream runs tails. */
@NullMarked
package app.tidemark.tail;

import org.jspecify.annotations.NullMarked;
