/** An open table: its header with the feed switch, and its screens. */
@NullMarked
package app.tidemark.ui.table;

import org.jspecify.annotations.NullMarked;
