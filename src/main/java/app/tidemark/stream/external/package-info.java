/** The tail of a source other than Delta: its streaming query, its stored batches and its inferred columns. */
@NullMarked
package app.tidemark.stream.external;

import org.jspecify.annotations.NullMarked;
