package app.tidemark.changes.store;

import app.tidemark.condition.Condition;
import app.tidemark.condition.ImageColumns;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.Value;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One row of a change, with the change's two images in front of its own cells as {@link ImageColumns}. */
public record RowWithImages(
        RowLayout layout,
        StoredRow own,
        @Nullable StoredRow before,
        @Nullable StoredRow after) implements TypedRow {
    private static final int IMAGES = 2;

    /** The layouts that such a row has: that of the row itself, and those of the two images. */
    public record Parts(RowLayout own, RowLayout before, RowLayout after) {
        public static Parts of(StoredRow own, @Nullable StoredRow before, @Nullable StoredRow after) {
            return new Parts(
                    own.layout(), (before == null ? own : before).layout(), (after == null ? own : after).layout());
        }

        public RowLayout combined() {
            List<Field> fields = new ArrayList<>(List.of(
                    ImageColumns.of(ImageColumns.BEFORE, before.schema()),
                    ImageColumns.of(ImageColumns.AFTER, after.schema())));
            StructType type = new StructType()
                    .add(fields.get(0).name(), structOf(before))
                    .add(fields.get(1).name(), structOf(after));
            fields.addAll(own.schema().fields());
            for (StructField field : own.sparkType().fields()) {
                type = type.add(field);
            }
            return new RowLayout(new Schema(fields), type);
        }

        private static StructType structOf(RowLayout image) {
            StructType type = new StructType();
            for (int i = 0; i < image.schema().size(); i++) {
                type = type.add(
                        image.schema().fields().get(i).name(),
                        image.sparkType().fields()[i].dataType());
            }
            return type;
        }
    }

    /** Every layout that such a row can have, if the stored rows have some layouts. */
    public static List<RowLayout> layoutsFor(List<RowLayout> stored) {
        return stored.stream()
                .flatMap(before -> stored.stream()
                        .flatMap(after -> Stream.of(new Parts(before, before, after), new Parts(after, before, after))))
                .distinct()
                .map(Parts::combined)
                .toList();
    }

    @Override
    public InternalRow cells() {
        return new JoinedRow(new GenericInternalRow(new Object[] {cellsOf(before), cellsOf(after)}), own.cells());
    }

    /** The wrapper keeps Spark from copying the row's bytes, which also hold the feed columns. */
    private static @Nullable InternalRow cellsOf(@Nullable StoredRow image) {
        return image == null ? null : new JoinedRow(image.cells(), InternalRow.empty());
    }

    @Override
    public boolean matches(Condition condition) {
        return condition.test(
                index -> index >= IMAGES ? own.get(index - IMAGES) : valueOf(index == 0 ? before : after));
    }

    /** A struct that decodes only the cells that are asked for. */
    private static Value.@Nullable Struct valueOf(@Nullable StoredRow image) {
        return image == null
                ? null
                : new Value.Struct(List.of(), new AbstractList<@Nullable Object>() {
                    @Override
                    public @Nullable Object get(int index) {
                        return image.get(index);
                    }

                    @Override
                    public int size() {
                        return image.schema().size();
                    }
                });
    }
}
