/** Keeps rows on disk once Spark has read them, so that memory stays level however large a range or batch is. */
@NullMarked
package app.tidemark.changes.store;

import org.jspecify.annotations.NullMarked;
