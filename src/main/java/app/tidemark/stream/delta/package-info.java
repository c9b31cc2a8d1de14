/** The tail of a Delta table: a streaming query where that reads correctly, and batch queries elsewhere. */
@NullMarked
package app.tidemark.stream.delta;

import org.jspecify.annotations.NullMarked;
