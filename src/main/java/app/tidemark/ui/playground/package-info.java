/** The buttons that change the playground. */
@NullMarked
package app.tidemark.ui.playground;

import org.jspecify.annotations.NullMarked;
