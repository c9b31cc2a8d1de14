/** The checkpoint doctor's dialog. */
@NullMarked
package app.tidemark.ui.doctor;

import org.jspecify.annotations.NullMarked;
