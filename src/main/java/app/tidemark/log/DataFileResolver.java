package app.tidemark.log;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.parse.PathParser;
import app.tidemark.storage.TableRef;
import app.tidemark.storage.remote.BulkRequests;
import app.tidemark.storage.remote.RemoteFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds out whether the files that a commit names are still there. */
final class DataFileResolver {
    private static final Pattern SCHEME = Pattern.compile("(?i)([a-z][a-z0-9+.-]+):/.*");

    private final TableRef table;

    DataFileResolver(TableRef table) {
        this.table = table;
    }

    /** The files and their deletion vectors, as the log spells them. */
    static List<String> neededBy(CommitActions commit) {
        return withVectors(commit.feedFiles());
    }

    /** Where they are on disk. */
    Set<Path> pathsOf(List<FileAction> files) {
        return withVectors(files).stream().map(this::resolve).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    static List<String> withVectors(List<FileAction> files) {
        List<String> paths = new ArrayList<>();
        for (FileAction file : files) {
            paths.add(file.path());
            file.vector().flatMap(DeletionVector::file).ifPresent(paths::add);
        }
        return List.copyOf(paths);
    }

    /** Remote files count as present until {@link #finder} has looked, which takes listings. */
    boolean seemPresent(List<String> paths) {
        if (table.isRemote()) {
            paths.forEach(this::resolve);
        }
        return table.isRemote() || paths.stream().allMatch(this::isPresent);
    }

    /** Tells of each of some lists of files whether all are there. */
    Predicate<List<String>> finder(List<List<String>> lists, Cancellation cancellation) {
        if (!table.isRemote()) {
            return this::seemPresent;
        }
        Set<Path> missing = BulkRequests.missing(
                table.path(),
                lists.stream().flatMap(List::stream).map(this::resolve).toList(),
                cancellation);
        return paths -> missing.isEmpty() || paths.stream().map(this::resolve).noneMatch(missing::contains);
    }

    private boolean isPresent(String logged) {
        Path file = resolve(logged);
        // Only a file known to be missing counts as gone. One that can't be reached fails when it is read.
        return file.toFile().exists() || !Files.notExists(file);
    }

    Path resolve(String logged) {
        String name = logged.indexOf('%') < 0 ? logged : PathParser.unescaped(logged);
        Matcher scheme = SCHEME.matcher(logged);
        if (logged.indexOf(':') < 0 || !scheme.matches()) {
            return table.path().resolve(name);
        }
        if (scheme.group(1).equalsIgnoreCase("file") && !table.isRemote()) {
            return table.path().resolve(name.replaceFirst("(?i)^file:(//(?=/))?(/(?=[a-z]:))?", ""));
        }
        // A shallow clone. Reading it must not contact an address that the user never gave.
        return RemoteFile.of(table.path())
                .flatMap(root -> root.elsewhere(name))
                .orElseThrow(() -> ErrorCode.TABLE_REMOTE_FILES.exception(table, scheme.group(1)));
    }
}
