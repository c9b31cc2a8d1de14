/** Parses what users type about a table: its path, versions and times, lists of columns, and names in conditions. */
@NullMarked
package app.tidemark.parse;

import org.jspecify.annotations.NullMarked;
