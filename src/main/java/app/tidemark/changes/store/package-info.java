/** Keeps rows on disk once they are read, so that memory does not grow with a range or a batch. */
@NullMarked
package app.tidemark.changes.store;

import org.jspecify.annotations.NullMarked;
