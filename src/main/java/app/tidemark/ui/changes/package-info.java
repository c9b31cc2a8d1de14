/** The Changes screen: a range of versions, its rows, and the inspector beside them. */
@NullMarked
package app.tidemark.ui.changes;

import org.jspecify.annotations.NullMarked;
