package app.tidemark.log;

import app.tidemark.error.TidemarkException;
import app.tidemark.model.TableDefinition;
import app.tidemark.parquet.ParquetFile;
import app.tidemark.storage.StoragePath;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.roaringbitmap.RoaringBitmap;

/** Reads the {@code metaData} and {@code protocol} columns of a checkpoint. Starting Delta Kernel for that takes seconds. */
final class CheckpointReader {
    private static final List<String> ACTIONS = List.of("metaData", "protocol");
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final ObjectNode found = NODES.objectNode();

    private CheckpointReader() {}

    /** Empty if the files are not Parquet, or can't be read. Kernel then reads them, and reports any damage. */
    static Optional<TableDefinition> definitionIn(List<StoragePath> parts) {
        CheckpointReader reader = new CheckpointReader();
        try {
            for (int i = 0; i < parts.size() && !reader.isDone(); i++) {
                try (ParquetFile file = new ParquetFile(parts.get(i), 0)) {
                    reader.read(file);
                }
            }
            return Optional.ofNullable(
                    MetadataParser.after(null, reader.found.path("metaData"), reader.found.path("protocol")));
        } catch (TidemarkException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    private boolean isDone() {
        return found.size() == ACTIONS.size();
    }

    private void read(ParquetFile file) throws IOException {
        List<Type> columns = ACTIONS.stream().map(file.schema()::getType).toList();
        MessageType wanted = new MessageType(file.schema().getName(), columns);
        for (int group = 0; group < file.rowGroups().size() && !isDone(); group++) {
            long rows = file.rowGroups().get(group).getRowCount();
            try (PageReadStore pages = file.read(group, columns, RoaringBitmap.bitmapOfRange(0, rows))) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(wanted)
                        .getRecordReader(pages, new GroupRecordConverter(wanted));
                for (long row = 0; row < rows && !isDone(); row++) {
                    found.setAll(toObject(records.read()));
                }
            }
        }
    }

    private static ObjectNode toObject(Group struct) {
        ObjectNode object = NODES.objectNode();
        for (int field = 0; field < struct.getType().getFieldCount(); field++) {
            if (struct.getFieldRepetitionCount(field) > 0) {
                object.set(struct.getType().getFieldName(field), toJson(struct, field));
            }
        }
        return object;
    }

    /** The value as a commit's JSON would have it, except that a number is text. */
    private static JsonNode toJson(Group parent, int field) {
        if (parent.getFieldRepetitionCount(field) == 0) {
            return NODES.nullNode();
        }
        if (parent.getType().getType(field).isPrimitive()) {
            return NODES.textNode(parent.getValueToString(field, 0));
        }
        Group value = parent.getGroup(field, 0);
        LogicalTypeAnnotation annotation = value.getType().getLogicalTypeAnnotation();
        if (annotation == null) {
            return toObject(value);
        }
        List<Group> entries = IntStream.range(0, value.getFieldRepetitionCount(0))
                .mapToObj(i -> value.getGroup(0, i))
                .toList();
        if (annotation.equals(LogicalTypeAnnotation.listType())) {
            return NODES.arrayNode()
                    .addAll(entries.stream().map(entry -> toJson(entry, 0)).toList());
        }
        ObjectNode map = NODES.objectNode();
        entries.forEach(entry -> map.set(toJson(entry, 0).asText(), toJson(entry, 1)));
        return map;
    }
}
