/** The exception that users see, with its error code and category. */
@NullMarked
package app.tidemark.error;

import org.jspecify.annotations.NullMarked;
