/** The grid that every screen uses. It keeps only a few pages of lines in memory, however long the list is. */
@NullMarked
package app.tidemark.ui.grid;

import org.jspecify.annotations.NullMarked;
