/** Source text with syntax highlighting, and the panel that shows the Spark code equivalent to a screen. */
@NullMarked
package app.tidemark.ui.code;

import org.jspecify.annotations.NullMarked;
