/** Lists, classifies and previews the files of a table and of a stream's checkpoint, for the Files screen. */
@NullMarked
package app.tidemark.files;

import org.jspecify.annotations.NullMarked;
