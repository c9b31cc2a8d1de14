package app.tidemark.storage;

/**
 * The size and time of a file or folder.
 *
 * @param modified in milliseconds since 1970
 * @param tag an object store's ETag, which changes with the content, or ""
 */
public record FileStat(boolean isDirectory, long size, long modified, String tag) {}
