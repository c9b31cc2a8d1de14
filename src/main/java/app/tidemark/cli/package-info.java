/**
 * The command line, with one class for each subcommand. Results go to standard output, and the rest to standard error.
 */
@NullMarked
package app.tidemark.cli;

import org.jspecify.annotations.NullMarked;
