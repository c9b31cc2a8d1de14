package app.tidemark.changes.scan;

import app.tidemark.log.FeedFile;
import app.tidemark.model.Field;
import app.tidemark.model.TableDefinition;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a {@link ChangeReader} is to read.
 *
 * @param table the definition under which the files were written
 * @param columns the wanted columns. The others are not read, and are null in the result.
 * @param reconstructed whether the files are of versions for which the feed was off
 */
public record ScanRequest(
        List<FeedFile> files,
        TableDefinition table,
        ScanFilter filter,
        Predicate<Field> columns,
        boolean reconstructed) {
    public static final Predicate<Field> ALL_COLUMNS = column -> true;

    /** Every row and column of some recorded files. */
    public static ScanRequest of(List<FeedFile> files, TableDefinition table) {
        return new ScanRequest(files, table, ScanFilter.NONE, ALL_COLUMNS, false);
    }
}
