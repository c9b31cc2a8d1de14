package app.tidemark.storage;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.error.TidemarkException.OpenTable;
import app.tidemark.error.TidemarkException.Remedy;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the table at a path, or explains what is there instead. */
public final class TableLocator {
    /** How many folders are searched for a table to suggest, when the path is not one. */
    private static final int HINT_FOLDERS = 2_000;

    private static final int REMOTE_HINT_FOLDERS = 50;

    private TableLocator() {}

    /** The table at a path, or empty for a folder that may contain tables. Anything else is an error. */
    public static Optional<TableRef> inspect(StoragePath given) {
        StoragePath path;
        try {
            path = given.toRealPath();
        } catch (IOException e) {
            ErrorCode code = e instanceof AccessDeniedException ? ErrorCode.PATH_DENIED : ErrorCode.PATH_MISSING;
            throw code.exception(given).causedBy(e);
        }
        TableRef table = new TableRef(path);
        if (table.exists()) {
            return Optional.of(table);
        }
        if (!path.local().map(Files::isReadable).orElse(true)) {
            throw ErrorCode.PATH_DENIED.exception(path);
        }
        enclosingTable(path).ifPresent(enclosing -> {
            Remedy open = new OpenTable(enclosing.name(), enclosing.toString());
            throw ErrorCode.PATH_INSIDE.exception(path, enclosing).withRemedy(open);
        });
        if (!path.isDirectory()) {
            throw (TableSearch.isParquet(path) ? ErrorCode.PATH_PARQUET : ErrorCode.PATH_FILE).exception(path);
        }
        return Optional.empty();
    }

    /** The table at a path. For a folder of tables, the error names one of them. */
    public static TableRef require(StoragePath path) {
        return inspect(path).orElseThrow(() -> {
            List<TableRef> found = new ArrayList<>();
            int limit = path.isRemote() ? REMOTE_HINT_FOLDERS : HINT_FOLDERS;
            TableSearch.Result result = new TableSearch(limit, new Cancellation()).run(path, found::add);
            return found.isEmpty() ? result.nothingFound() : ErrorCode.PATH_FOLDER.exception(path, found.get(0));
        });
    }

    /** The table whose folder is {@code path} or holds it. The path need not exist. */
    public static Optional<TableRef> enclosingTable(StoragePath path) {
        return path.canonical()
                .ancestors()
                .map(TableRef::new)
                .filter(TableLocator::isKnownToExist)
                .findFirst();
    }

    /** A connection may have permission for one folder of a bucket and not for those above it. */
    private static boolean isKnownToExist(TableRef table) {
        try {
            return table.exists();
        } catch (TidemarkException e) {
            if (e.is(ErrorCode.STORE_DENIED)) {
                return false;
            }
            throw e;
        }
    }
}
