package app.tidemark.changes.scan;

import app.tidemark.condition.Condition;
import app.tidemark.condition.Truth;
import app.tidemark.log.FeedFile;
import app.tidemark.model.Field;
import app.tidemark.model.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a {@link ChangeReader} is to read.
 *
 * @param files in the order of {@link FeedFile.Order}. A file's index here is its number in a row's position.
 * @param table the definition under which the files were written
 * @param condition exactly the rows that pass it are read. It has no unknown part.
 * @param columns the wanted columns. The others are not read, and are null in the result.
 * @param reconstructed whether the files are of versions for which the feed was off
 */
public record ScanRequest(
        List<FeedFile> files,
        TableDefinition table,
        Condition condition,
        Predicate<Field> columns,
        boolean reconstructed) {
    public static final Predicate<Field> ALL_COLUMNS = column -> true;

    public ScanRequest {
        files = files.stream()
                .map(file -> Map.entry(file.order(), file))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
        condition = condition.relaxedTo(column -> true);
    }

    /** Every row and column of some recorded files. */
    public static ScanRequest of(List<FeedFile> files, TableDefinition table) {
        return new ScanRequest(files, table, Truth.TRUE, ALL_COLUMNS, false);
    }

    public long bytes() {
        return files.stream().mapToLong(FeedFile::bytes).sum();
    }

    /** Cuts it into requests of about some size each. */
    public List<ScanRequest> inPartsOf(long maxBytes) {
        List<ScanRequest> parts = new ArrayList<>();
        int start = 0;
        long bytes = 0;
        for (int i = 0; i < files.size(); i++) {
            bytes += files.get(i).bytes();
            if (bytes >= maxBytes || i == files.size() - 1) {
                parts.add(withFiles(files.subList(start, i + 1)));
                start = i + 1;
                bytes = 0;
            }
        }
        return parts;
    }

    public ScanRequest withFiles(List<FeedFile> others) {
        return new ScanRequest(others, table, condition, columns, reconstructed);
    }

    /** The hidden column of row ids, if the table has one and the files may hold the two sides of an update. */
    public Optional<String> rowIdColumn() {
        return table.rowIdColumn()
                .filter(name -> reconstructed || files.stream().anyMatch(file -> file.role() == FeedFile.Role.CHANGES));
    }
}
