/** The provider for Amazon S3 and the stores that speak its protocol. */
@NullMarked
package app.tidemark.storage.s3;

import org.jspecify.annotations.NullMarked;
