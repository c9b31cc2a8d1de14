/** Generates code snippets that do what a screen is doing, for use outside Tidemark. */
@NullMarked
package app.tidemark.snippet;

import org.jspecify.annotations.NullMarked;
