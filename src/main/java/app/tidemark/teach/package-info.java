/** The playground: a practice table, and the changes that can be made to it at a click. */
@NullMarked
package app.tidemark.teach;

import org.jspecify.annotations.NullMarked;
