package app.tidemark.changes.export;

import app.tidemark.error.ErrorCode;
import app.tidemark.model.Gap;
import app.tidemark.storage.StoragePath;
import app.tidemark.storage.TableLocator;
import app.tidemark.storage.TableRef;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Where an export goes. It is written under a temporary name and then moved, so it is never half written. */
public interface ExportTarget {
    /** The ending of a file beside the export that lists the skipped versions. Among the rows they would corrupt the data. */
    String SKIPPED = ".skipped.txt";

    OutputFormat format();

    boolean withFeedColumns();

    /** @param content writes the file that it is given. A local one is in a new folder of its own. */
    void write(List<Gap> gaps, Consumer<StoragePath> content);

    /** Refuses a folder, and a file within a table. */
    static void check(StoragePath file) {
        if (file.isDirectory()) {
            throw ErrorCode.EXPORT_FOLDER.exception(file);
        }
        Optional<TableRef> table = TableLocator.enclosingTable(file);
        if (table.isPresent()) {
            throw ErrorCode.INSIDE_TABLE.exception(file, table.get());
        }
    }
}
