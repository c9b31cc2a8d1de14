/** Source text with colours: the editor and viewer, and the panel that shows what a screen is doing as code. */
@NullMarked
package app.tidemark.ui.code;

import org.jspecify.annotations.NullMarked;
