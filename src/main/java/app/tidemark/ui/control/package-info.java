/** Reusable controls, dialogs, node factories and formatters. They know nothing of the application's state. */
@NullMarked
package app.tidemark.ui.control;

import org.jspecify.annotations.NullMarked;
