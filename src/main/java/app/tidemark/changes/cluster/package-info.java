/** Reads, pairs, nets, filters and sorts rows on a cluster's executors, and fetches only the pages that are asked for. Each task runs
 * the same code as a local read does, on a row store of its own. */
@NullMarked
package app.tidemark.changes.cluster;

import org.jspecify.annotations.NullMarked;
