/** Writes what a screen is doing as code that works outside Tidemark. */
@NullMarked
package app.tidemark.teach.code;

import org.jspecify.annotations.NullMarked;
