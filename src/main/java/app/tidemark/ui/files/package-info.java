/** The Files screen: a table's folder and its streams' checkpoints, explained. */
@NullMarked
package app.tidemark.ui.files;

import org.jspecify.annotations.NullMarked;
