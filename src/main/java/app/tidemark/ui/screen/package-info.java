/** The base class of the screens in the tabs of an open table, and the parts that they share. */
@NullMarked
package app.tidemark.ui.screen;

import org.jspecify.annotations.NullMarked;
