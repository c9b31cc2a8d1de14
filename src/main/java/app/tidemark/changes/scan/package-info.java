/** The interface between the code that wants change rows and the two readers that produce them. */
@NullMarked
package app.tidemark.changes.scan;

import org.jspecify.annotations.NullMarked;
