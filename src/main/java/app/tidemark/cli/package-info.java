/** The command line: one class for each verb. Results go to standard output, and everything else to standard error. */
@NullMarked
package app.tidemark.cli;

import org.jspecify.annotations.NullMarked;
