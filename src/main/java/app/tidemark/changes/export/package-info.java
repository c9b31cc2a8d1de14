/** Writes change rows as text or Parquet, for files, the clipboard and standard output. */
@NullMarked
package app.tidemark.changes.export;

import org.jspecify.annotations.NullMarked;
