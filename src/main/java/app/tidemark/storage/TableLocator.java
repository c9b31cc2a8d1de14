package app.tidemark.storage;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Says whether a path is a table, and if not, what it is instead. */
public final class TableLocator {
    private static final int HINT_SEARCH_FOLDERS = 2_000;
    private static final int REMOTE_HINT_SEARCH_FOLDERS = 50;

    private TableLocator() {}

    public static boolean isTable(Path folder) {
        return Files.isDirectory(folder.resolve(TableRef.LOG_FOLDER));
    }

    /** The table at a path, or nothing for a folder that is worth searching. Anything else is a {@link TidemarkException}. */
    public static Optional<TableRef> inspect(Path given) {
        Path path = real(given);
        if (isTable(path)) {
            return Optional.of(new TableRef(path));
        }
        if (!Files.isReadable(path)) {
            throw ErrorCode.PATH_DENIED.exception(path);
        }
        Optional<Path> table = enclosingTable(path);
        if (table.isPresent()) {
            throw ErrorCode.PATH_INSIDE
                    .exception(path, table.get())
                    .withRemedy(new TidemarkException.OpenTable(table.get()));
        }
        if (!Files.isDirectory(path)) {
            throw (TableSearch.isParquet(path) ? ErrorCode.PATH_PARQUET : ErrorCode.PATH_FILE).exception(path);
        }
        return Optional.empty();
    }

    /** The table at a path. For a folder of tables, the problem names one of them. */
    public static TableRef require(Path path) {
        return inspect(path).orElseThrow(() -> {
            List<TableRef> found = new ArrayList<>();
            TableSearch.Result outcome = new TableSearch(
                            new TableRef(path).isRemote() ? REMOTE_HINT_SEARCH_FOLDERS : HINT_SEARCH_FOLDERS,
                            new Cancellation())
                    .run(path, found::add);
            return found.isEmpty() ? outcome.nothingFound() : ErrorCode.PATH_FOLDER.exception(path, found.get(0));
        });
    }

    /** The table whose folder is {@code path} or holds it. The path need not exist. */
    public static Optional<Path> enclosingTable(Path path) {
        return Stream.iterate(LocalFiles.realPath(path), Objects::nonNull, Path::getParent)
                .filter(TableLocator::isKnownTable)
                .findFirst();
    }

    /** A connection may be let into one folder of a bucket and not those above it. */
    private static boolean isKnownTable(Path folder) {
        try {
            return isTable(folder);
        } catch (TidemarkException problem) {
            if (problem.is(ErrorCode.STORE_DENIED)) {
                return false;
            }
            throw problem;
        }
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (AccessDeniedException e) {
            throw ErrorCode.PATH_DENIED.exception(path).causedBy(e);
        } catch (IOException e) {
            throw ErrorCode.PATH_MISSING.exception(path).causedBy(e);
        }
    }
}
