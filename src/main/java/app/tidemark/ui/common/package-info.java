/** What every screen uses: background work, the open table, dialogs and small parts. */
@NullMarked
package app.tidemark.ui.common;

import org.jspecify.annotations.NullMarked;
