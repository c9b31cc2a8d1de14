/** Explains what is on disk in a table's folder and in a stream's checkpoint. */
@NullMarked
package app.tidemark.teach.files;

import org.jspecify.annotations.NullMarked;
