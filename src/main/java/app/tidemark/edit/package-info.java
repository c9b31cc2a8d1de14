/** Each write to a table that the user has opened. Every one can say what it will do before it does it. */
@NullMarked
package app.tidemark.edit;

import org.jspecify.annotations.NullMarked;
