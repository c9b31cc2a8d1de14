/** Decides which files make a range of versions, and which reader reads them. */
@NullMarked
package app.tidemark.changes.read;

import org.jspecify.annotations.NullMarked;
