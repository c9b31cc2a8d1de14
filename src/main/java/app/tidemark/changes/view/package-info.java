/** Turns stored rows into the list that the user asked for: filtered, sorted and grouped, always over all of them. */
@NullMarked
package app.tidemark.changes.view;

import org.jspecify.annotations.NullMarked;
