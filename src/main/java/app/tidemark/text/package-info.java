/**
 * Cleans, parses and formats plain text that has nothing to do with Delta: quantities, typed input and source code.
 */
@NullMarked
package app.tidemark.text;

import org.jspecify.annotations.NullMarked;
