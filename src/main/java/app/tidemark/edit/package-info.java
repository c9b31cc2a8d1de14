/** Writes to a table that the user has opened. Each write is planned first, so that the user can confirm it. */
@NullMarked
package app.tidemark.edit;

import org.jspecify.annotations.NullMarked;
