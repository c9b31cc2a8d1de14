/** Runs the SQL that users type, with short names for their tables, and inspects what a statement would touch. */
@NullMarked
package app.tidemark.sql;

import org.jspecify.annotations.NullMarked;
