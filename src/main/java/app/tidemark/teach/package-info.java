/** The playground: a practice table, and the statements that change it. */
@NullMarked
package app.tidemark.teach;

import org.jspecify.annotations.NullMarked;
