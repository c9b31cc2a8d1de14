/** The About box: the versions of Tidemark's parts, and the licences of its libraries. */
@NullMarked
package app.tidemark.ui.about;

import org.jspecify.annotations.NullMarked;
