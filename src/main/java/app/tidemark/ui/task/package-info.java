/** Runs work in the background, and brings its results back to the UI thread. */
@NullMarked
package app.tidemark.ui.task;

import org.jspecify.annotations.NullMarked;
