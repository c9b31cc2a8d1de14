/** Turns stored rows into the list that the user asked for. Filters and sorting always cover all the rows. */
@NullMarked
package app.tidemark.changes.view;

import org.jspecify.annotations.NullMarked;
