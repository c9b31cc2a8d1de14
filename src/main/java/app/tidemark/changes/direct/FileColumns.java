package app.tidemark.changes.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.condition.ColumnPath;
import app.tidemark.condition.Condition;
import app.tidemark.condition.Truth;
import app.tidemark.condition.ValueRange;
import app.tidemark.log.FeedFile;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.TableDefinition;
import app.tidemark.parquet.UnsupportedReadException;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Says where each column of one feed file comes from: from the file's pages, or from the log. Columns are numbered as in a
 * {@link ColumnPath}, with the feed's columns and the row id after the table's own.
 */
final class FileColumns {
    private final FeedFile file;
    private final TableDefinition table;
    private final Optional<String> rowIdColumn;

    FileColumns(FeedFile file, TableDefinition table, Optional<String> rowIdColumn) {
        this.file = file;
        this.table = table;
        this.rowIdColumn = rowIdColumn;
    }

    FeedFile file() {
        return file;
    }

    int indexOf(Field feedColumn) {
        return ColumnPath.ofFeed(table.schema(), feedColumn).index();
    }

    /** A column, under the name that it has in the file. */
    Field field(int index) {
        int own = table.schema().size();
        Field field = index < own ? table.schema().fields().get(index) : ColumnPath.FEED_FIELDS.get(index - own);
        return isRowId(index) ? new Field(rowIdColumn.orElse(field.name()), field.type()) : field;
    }

    boolean isRowId(int index) {
        return index == indexOf(ColumnPath.ROW_ID);
    }

    /** The row id of the file's first row, for rows that do not store their own. Negative if there is none. */
    long baseRowId() {
        return rowIdColumn.isPresent() ? file.baseRowId() : -1;
    }

    /** The cell of a column that the log gives for the whole file. Empty for a column that is in the file's pages. */
    Optional<CellWriter> constant(int index) {
        Field field = field(index);
        CellWriter nullCell = CellWriter.ofNull(Long.BYTES);
        if (index < table.schema().size()) {
            return table.isPartitionColumn(field)
                    ? file.partitionValue(field.physicalName())
                            .map(text -> PrimitiveDecoders.partitionValue(field.type(), text))
                            .or(() -> Optional.of(nullCell))
                    : Optional.empty();
        }
        if (isRowId(index)) {
            return rowIdColumn.isPresent() ? Optional.empty() : Optional.of(nullCell);
        }
        return switch (field.name()) {
            case ChangeRow.CHANGE_TYPE ->
                file.changeType().map(kind -> CellWriter.of(kind.word().getBytes(UTF_8)));
            case ChangeRow.COMMIT_VERSION ->
                Optional.of(CellWriter.of(file.commit().version()));
            default -> Optional.of(CellWriter.of(file.commit().deltaTime()));
        };
    }

    /** Evaluates those parts of a condition that read only constants. A constant that only Spark can parse is skipped. */
    Condition simplify(Condition condition) {
        return condition.mapLeaves(leaf -> {
            Map<Integer, @Nullable Object> values = new HashMap<>();
            for (ColumnPath column : leaf.columns().toList()) {
                try {
                    Optional<CellWriter> cell = constant(column.index());
                    if (cell.isEmpty()) {
                        return leaf;
                    }
                    values.put(column.index(), new CellDecoder(column.column().type()).decode(cell.get()));
                } catch (UnsupportedReadException
                        | IllegalArgumentException
                        | ArithmeticException
                        | DateTimeException e) {
                    return leaf;
                }
            }
            return Truth.of(leaf.test(values::get));
        });
    }

    /** Whether any row may match, judging only by the log. */
    boolean mayMatch(Condition condition) {
        Condition rest = simplify(condition);
        if (rest.columns().findAny().isEmpty()) {
            return !rest.equals(Truth.FALSE);
        }
        Function<ColumnPath, ValueRange> ranges = file.statistics().ranges();
        return rest.mayMatch(column -> column.isFeedColumnOf(table.schema()) || table.isPartitionColumn(column.column())
                ? ValueRange.UNKNOWN
                : ranges.apply(column));
    }
}
