/** The timeline of a table's commits, and the controls that choose a range of them. */
@NullMarked
package app.tidemark.ui.timeline;

import org.jspecify.annotations.NullMarked;
