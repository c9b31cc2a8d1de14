/** Opens tails, choosing the runner and the sink for each, and keeps track of them and their checkpoints. */
@NullMarked
package app.tidemark.stream.manager;

import org.jspecify.annotations.NullMarked;
