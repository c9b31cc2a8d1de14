/**
 * The interfaces that a source other than Delta implements, and the saved connections to such sources. Each kind of
 * source is a package below this one, and no other package refers to it.
 */
@NullMarked
package app.tidemark.source;

import org.jspecify.annotations.NullMarked;
