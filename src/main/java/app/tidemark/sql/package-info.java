/**
 * Runs statements that people type, with short names for their tables, and tells from Spark's parsed plan what a
 * statement would touch.
 */
@NullMarked
package app.tidemark.sql;

import org.jspecify.annotations.NullMarked;
