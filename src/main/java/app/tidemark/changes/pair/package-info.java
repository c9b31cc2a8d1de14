/** Pairs the preimage and postimage of each update, and computes the net change of each row over a range. */
@NullMarked
package app.tidemark.changes.pair;

import org.jspecify.annotations.NullMarked;
