/** The view and filter controls that Changes and Live share. */
@NullMarked
package app.tidemark.ui.filter;

import org.jspecify.annotations.NullMarked;
