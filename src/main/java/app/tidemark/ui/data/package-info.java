/** The Data screen: the table as of any version, with its schema, properties and protocol. */
@NullMarked
package app.tidemark.ui.data;

import org.jspecify.annotations.NullMarked;
