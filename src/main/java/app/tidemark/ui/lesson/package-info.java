/** The lessons, which run in a panel beside the real screens. */
@NullMarked
package app.tidemark.ui.lesson;

import org.jspecify.annotations.NullMarked;
