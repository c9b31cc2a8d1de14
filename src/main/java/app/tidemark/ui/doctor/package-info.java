/** The dialog that checks a stream checkpoint against a table. */
@NullMarked
package app.tidemark.ui.doctor;

import org.jspecify.annotations.NullMarked;
