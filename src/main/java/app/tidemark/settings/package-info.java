/** The settings that are saved between runs, and the folders that hold the app's own files. */
@NullMarked
package app.tidemark.settings;

import org.jspecify.annotations.NullMarked;
