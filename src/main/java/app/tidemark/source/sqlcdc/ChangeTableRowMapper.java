package app.tidemark.source.sqlcdc;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeType;
import app.tidemark.source.EventValue;
import app.tidemark.source.SourceEvent;
import app.tidemark.tail.SourceColumn;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a change table into events. */
final class ChangeTableRowMapper {
    private static final SourceColumn LSN = SourceColumn.declared("__$start_lsn", EventValue.STRING);
    private static final Set<String> SYSTEM_COLUMNS =
            Set.of(LSN.name(), "__$end_lsn", "__$seqval", "__$operation", "__$update_mask", "__$command_id");

    /** Indexed by {@code __$operation} minus one. */
    private static final List<ChangeType> KINDS =
            List.of(ChangeType.DELETE, ChangeType.INSERT, ChangeType.UPDATE_PREIMAGE, ChangeType.UPDATE_POSTIMAGE);

    /** The driver's own code for datetimeoffset. */
    private static final int WITH_OFFSET = -155;

    private final ResultSet rows;
    private final Map<Integer, SourceColumn> captured = new LinkedHashMap<>();

    /** @param skipped how many columns come before the change table's */
    ChangeTableRowMapper(ResultSet rows, int skipped) throws SQLException {
        this.rows = rows;
        ResultSetMetaData metadata = rows.getMetaData();
        for (int i = skipped + 1; i <= metadata.getColumnCount(); i++) {
            if (!SYSTEM_COLUMNS.contains(metadata.getColumnLabel(i))) {
                captured.put(i, SourceColumn.declared(metadata.getColumnLabel(i), typeOf(metadata, i)));
            }
        }
    }

    private static String typeOf(ResultSetMetaData metadata, int column) throws SQLException {
        return switch (metadata.getColumnType(column)) {
            case Types.BIT, Types.BOOLEAN -> "boolean";
            // SQL Server's tinyint is unsigned, so it does not fit in Spark's.
            case Types.TINYINT, Types.SMALLINT -> "smallint";
            case Types.INTEGER -> "int";
            case Types.BIGINT -> EventValue.BIGINT;
            case Types.REAL -> "float";
            case Types.FLOAT, Types.DOUBLE -> EventValue.DOUBLE;
            case Types.DECIMAL, Types.NUMERIC ->
                "decimal(" + metadata.getPrecision(column) + "," + metadata.getScale(column) + ")";
            case Types.DATE -> "date";
            case Types.TIMESTAMP -> "timestamp_ntz";
            case Types.TIMESTAMP_WITH_TIMEZONE, WITH_OFFSET -> "timestamp";
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> EventValue.BINARY;
            default -> EventValue.STRING;
        };
    }

    List<SourceColumn> columns() {
        return Stream.concat(captured.values().stream(), Stream.of(LSN)).toList();
    }

    /** The first column must be the transaction's time. Returns how many rows there were. */
    long emit(ZoneOffset zone, Consumer<SourceEvent> out, Cancellation cancellation) throws SQLException {
        SourceEvent before = null;
        long count = 0;
        for (; rows.next(); count++) {
            cancellation.check();
            SourceEvent event = event(zone);
            if (before != null) {
                boolean paired = event.kind() == ChangeType.UPDATE_POSTIMAGE;
                out.accept(paired ? withUnchangedValues(before, event, rows.getBytes("__$update_mask")) : before);
            }
            before = event.kind() == ChangeType.UPDATE_PREIMAGE ? event : null;
            if (before == null) {
                out.accept(event);
            }
        }
        Optional.ofNullable(before).ifPresent(out);
        return count;
    }

    private SourceEvent event(ZoneOffset zone) throws SQLException {
        LocalDateTime time = rows.getObject(1, LocalDateTime.class);
        String lsn = Lsn.of(rows.getBytes(LSN.name())).toString();
        ChangeType kind = KINDS.get(rows.getInt("__$operation") - 1);
        List<EventValue> cells = new ArrayList<>();
        for (Map.Entry<Integer, SourceColumn> entry : captured.entrySet()) {
            SourceColumn column = entry.getValue();
            cells.add(EventValue.of(column, value(entry.getKey(), column.type())));
        }
        cells.add(EventValue.of(LSN, lsn));
        return SourceEvent.at(time == null ? null : time.toInstant(zone), kind, lsn, cells);
    }

    private @Nullable Object value(int column, String type) throws SQLException {
        return switch (type) {
            case EventValue.STRING -> rows.getString(column);
            case EventValue.BINARY -> rows.getBytes(column);
            case "date" -> rows.getObject(column, LocalDate.class);
            case "timestamp_ntz" -> rows.getObject(column, LocalDateTime.class);
            case "timestamp" -> rows.getObject(column, OffsetDateTime.class);
            default -> rows.getObject(column);
        };
    }

    /**
     * Fills in the large columns that did not change, for which a preimage holds NULL. In the update mask, the lowest
     * bit of the last byte stands for the first captured column.
     */
    private SourceEvent withUnchangedValues(SourceEvent before, SourceEvent after, byte @Nullable [] mask) {
        List<EventValue> cells = new ArrayList<>(before.cells());
        BigInteger changed = mask == null ? BigInteger.ONE.negate() : new BigInteger(1, mask);
        for (int i = 0; i < captured.size(); i++) {
            if (cells.get(i).text() == null && !changed.testBit(i)) {
                cells.set(i, after.cells().get(i));
            }
        }
        return new SourceEvent(before.kind(), before.transaction(), before.micros(), cells);
    }
}
