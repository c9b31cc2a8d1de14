/** The records of the domain: tables, schemas, commits and changes. Nothing here reads or writes a file. */
@NullMarked
package app.tidemark.model;

import org.jspecify.annotations.NullMarked;
