/** What the tabs of an open table have in common. */
@NullMarked
package app.tidemark.ui.screen;

import org.jspecify.annotations.NullMarked;
