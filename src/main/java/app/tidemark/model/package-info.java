/** Plain records for tables, commits and changes, and the errors that users see. Imports only the JDK. */
@NullMarked
package app.tidemark.model;

import org.jspecify.annotations.NullMarked;
