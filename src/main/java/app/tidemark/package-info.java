/** The launcher. Every Java package of Tidemark is internal: the command line is the stable interface. */
@NullMarked
package app.tidemark;

import org.jspecify.annotations.NullMarked;
