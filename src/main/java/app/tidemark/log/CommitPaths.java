package app.tidemark.log;

import app.tidemark.storage.StoragePath;
import java.util.Set;
import java.util.stream.Stream;

/** The resolved paths of a commit's file and of the files that it names. */
public record CommitPaths(
        StoragePath commit, Set<StoragePath> added, Set<StoragePath> removed, Set<StoragePath> changeFiles) {
    public Stream<StoragePath> all() {
        return Stream.of(Set.of(commit), added, removed, changeFiles).flatMap(Set::stream);
    }
}
