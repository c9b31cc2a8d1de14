/** Works out which rows belong together: an update's two images, and a row's first and last state in a range. */
@NullMarked
package app.tidemark.changes.pair;

import org.jspecify.annotations.NullMarked;
