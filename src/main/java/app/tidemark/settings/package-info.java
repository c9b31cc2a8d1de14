/** What is remembered between runs, and the folders that hold it. */
@NullMarked
package app.tidemark.settings;

import org.jspecify.annotations.NullMarked;
