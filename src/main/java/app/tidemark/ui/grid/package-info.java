/** The one grid that every screen uses. It holds a few pages of lines, however many there are. */
@NullMarked
package app.tidemark.ui.grid;

import org.jspecify.annotations.NullMarked;
