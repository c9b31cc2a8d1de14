/** Looks up the texts that users read, in their language. */
@NullMarked
package app.tidemark.i18n;

import org.jspecify.annotations.NullMarked;
