package app.tidemark.log;

import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/** The files that one commit names, as they are called on disk. */
public record CommitPaths(Path commit, Set<Path> added, Set<Path> removed, Set<Path> changeFiles) {
    public Stream<Path> all() {
        return Stream.of(Set.of(commit), added, removed, changeFiles).flatMap(Set::stream);
    }
}
