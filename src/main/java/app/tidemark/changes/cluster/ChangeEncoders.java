package app.tidemark.changes.cluster;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.spark.InternalValues;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Field;
import app.tidemark.model.ViewKind;
import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** The forms in which exports and sinks write a change. In each, {@code convert} selects a row's own columns. */
public final class ChangeEncoders {
    private ChangeEncoders() {}

    /** Each of its rows, the preimage first. */
    public record EachRow(RowProjection.Planned convert) implements ChangeEncoder {
        @Override
        public Function<StoredChange, Iterator<InternalRow>> open() {
            RowProjection columns = convert.open();
            return change -> Iterators.transform(change.rows().iterator(), columns::apply);
        }
    }

    /** Its latest row, and then whether it is an insert, an update or a delete. */
    public record WithAction(RowProjection.Planned convert) implements ChangeEncoder {
        @Override
        public Function<StoredChange, Iterator<InternalRow>> open() {
            RowProjection columns = convert.open();
            return change -> {
                ChangeOperation action =
                        change.effect() == ChangeOperation.UNCHANGED ? ChangeOperation.UPDATE : change.effect();
                return Iterators.singletonIterator(
                        InternalValues.append(columns.apply(change.latest()), List.of(action.word())));
            };
        }
    }

    /**
     * A raw row as it is, and any other change with the fields of the JSON output.
     *
     * @param flagsReconstructed whether a last column says if the change was reconstructed
     */
    public record ForExport(
            RowProjection.Planned convert, boolean flagsReconstructed, Set<String> ignored, boolean withVersion)
            implements ChangeEncoder {
        @Override
        public Function<StoredChange, Iterator<InternalRow>> open() {
            RowProjection columns = convert.open();
            return change -> Iterators.singletonIterator(InternalValues.append(
                    change.view() == ViewKind.RAW
                            ? columns.apply(change.latest())
                            : asRecord(change.ignoring(ignored), columns),
                    flagsReconstructed ? List.of(change.anyRow(StoredRow::reconstructed)) : List.of()));
        }

        private InternalRow asRecord(StoredChange change, RowProjection columns) {
            List<@Nullable Object> values =
                    new ArrayList<>(List.of(change.effect().word()));
            values.addAll(withVersion ? List.of(change.version()) : List.of());
            values.addAll(Arrays.asList(
                    change.before() == null
                            ? null
                            : columns.apply(change.before()).copy(),
                    change.after() == null
                            ? null
                            : columns.apply(change.after()).copy(),
                    change.changed().stream().map(Field::name).toList()));
            return InternalValues.toRow(values);
        }
    }
}
