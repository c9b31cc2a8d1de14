/** Where tables are: reading a typed path, searching a folder, and the local file system that Spark and Delta use. */
@NullMarked
package app.tidemark.storage;

import org.jspecify.annotations.NullMarked;
