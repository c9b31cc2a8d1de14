/**
 * Object stores, whatever their vendor: addresses, saved connections, secrets, and the file system that Spark uses for
 * them.
 */
@NullMarked
package app.tidemark.storage.remote;

import org.jspecify.annotations.NullMarked;
