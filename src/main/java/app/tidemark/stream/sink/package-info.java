/** Where a tail writes: an appended table, a mirror, or JSON Lines files. */
@NullMarked
package app.tidemark.stream.sink;

import org.jspecify.annotations.NullMarked;
