/** The window. Each screen has a package with a view and a view-model. */
@NullMarked
package app.tidemark.ui;

import org.jspecify.annotations.NullMarked;
