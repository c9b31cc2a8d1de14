/** The SQL screen: an editor, and the rows of its last statement. */
@NullMarked
package app.tidemark.ui.sql;

import org.jspecify.annotations.NullMarked;
