package app.tidemark.log;

import app.tidemark.storage.StoragePath;
import java.util.Set;
import java.util.stream.Stream;

/** The files that one commit names, as they are called on disk. */
public record CommitPaths(
        StoragePath commit, Set<StoragePath> added, Set<StoragePath> removed, Set<StoragePath> changeFiles) {
    public Stream<StoragePath> all() {
        return Stream.of(Set.of(commit), added, removed, changeFiles).flatMap(Set::stream);
    }
}
