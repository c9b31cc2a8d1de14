/** Cancellation and background threads. */
@NullMarked
package app.tidemark.concurrent;

import org.jspecify.annotations.NullMarked;
