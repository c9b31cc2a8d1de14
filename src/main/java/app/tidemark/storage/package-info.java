/** Where tables and files are: TableRef and StoragePath, searching for tables, and this computer's files. */
@NullMarked
package app.tidemark.storage;

import org.jspecify.annotations.NullMarked;
