/** The tail: a Structured Streaming query on a table's feed, kept going across slider moves, gaps and schema changes. */
@NullMarked
package app.tidemark.stream;

import org.jspecify.annotations.NullMarked;
