/** The window's frame: the list of tables, opening them, the menus and the status bar. */
@NullMarked
package app.tidemark.ui.shell;

import org.jspecify.annotations.NullMarked;
