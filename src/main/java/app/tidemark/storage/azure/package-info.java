/** The provider for Azure Storage and OneLake. */
@NullMarked
package app.tidemark.storage.azure;

import org.jspecify.annotations.NullMarked;
