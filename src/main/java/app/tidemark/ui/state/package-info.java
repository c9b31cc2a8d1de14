/** The state that views share: the services, the settings, the display modes and an open table. */
@NullMarked
package app.tidemark.ui.state;

import org.jspecify.annotations.NullMarked;
