/** Saving what a grid shows to a file. */
@NullMarked
package app.tidemark.ui.export;

import org.jspecify.annotations.NullMarked;
