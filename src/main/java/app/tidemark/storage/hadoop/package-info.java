/**
 * A local file system for Hadoop on {@code java.nio}. Hadoop's own starts {@code chmod} and {@code ls} as child
 * processes, needs {@code winutils.exe} on Windows, and lets two writers overwrite each other's commit.
 */
@NullMarked
package app.tidemark.storage.hadoop;

import org.jspecify.annotations.NullMarked;
