package app.tidemark.changes.export;

import app.tidemark.model.Change;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.Schema;
import app.tidemark.model.Value;
import app.tidemark.model.ValueText;
import app.tidemark.model.ViewKind;
import java.io.Writer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of a view as text records. In JSON, each row has the columns of its own version. CSV and aligned text
 * have one header for the whole range, so a renamed column stays one column there.
 */
public final class LineWriter {
    public static final String RECONSTRUCTED = "_reconstructed";

    private static final List<String> CHANGE_NAMES = List.of("kind", "version", "before", "after", "changed");

    private final Format format;
    private final RecordWriter out;
    private Shape shape;
    private List<String> header;
    private Schema namedSchema = Schema.EMPTY;
    private List<String> ownNames = List.of();

    /**
     * @param feedColumns false for a table's own rows
     * @param reconstructed whether any row may be reconstructed
     */
    public record Shape(ViewKind view, Schema columns, boolean feedColumns, boolean reconstructed) {
        /** The table's column names. One that clashes with an added column gets a numeric suffix. */
        List<String> ownNames(Schema schema) {
            List<String> added = new ArrayList<>(feedColumns ? ChangeRow.FEED_COLUMNS : List.of());
            added.addAll(reconstructed ? List.of(RECONSTRUCTED) : List.of());
            return schema.namesBeside(added);
        }

        List<String> header(Format format) {
            List<String> names = new ArrayList<>();
            if (view == ViewKind.RAW) {
                names.addAll(ownNames(columns));
                names.addAll(feedColumns ? ChangeRow.FEED_COLUMNS : List.of());
            } else if (format == Format.TABLE) {
                names.addAll(List.of("kind", "version"));
                names.addAll(columns.names());
            } else {
                names.addAll(List.of("kind", "version", "changed"));
                columns.names().forEach(name -> names.addAll(List.of("before." + name, "after." + name)));
            }
            names.addAll(reconstructed ? List.of(RECONSTRUCTED) : List.of());
            return names;
        }
    }

    public LineWriter(Format format, Shape shape, Writer writer) {
        this.format = format;
        this.shape = shape;
        this.header = shape.header(format);
        this.out = Uncheck.apply(RecordWriter::of, format, header, writer);
    }

    /** Changes the columns of the following rows. CSV and aligned text get a new header. */
    public void changeColumns(Schema columns) {
        if (!columns.equals(shape.columns())) {
            shape = new Shape(shape.view(), columns, shape.feedColumns(), shape.reconstructed());
            header = shape.header(format);
        }
    }

    public void write(Line line) {
        if (line instanceof ChangeRow row) {
            write(row);
        } else if (line instanceof Change change) {
            write(change);
        }
    }

    private void write(ChangeRow row) {
        List<@Nullable Object> values = new ArrayList<>();
        (format == Format.JSONL ? row.schema() : shape.columns())
                .fields()
                .forEach(column -> values.add(row.get(column)));
        if (format == Format.JSONL && !row.schema().equals(namedSchema)) {
            namedSchema = row.schema();
            ownNames = shape.ownNames(namedSchema);
        }
        List<String> names = format == Format.JSONL ? new ArrayList<>(ownNames) : header;
        if (shape.feedColumns()) {
            values.addAll(List.of(row.kind().word(), row.version(), row.timestamp()));
            if (format == Format.JSONL) {
                names.addAll(ChangeRow.FEED_COLUMNS);
            }
        }
        finish(names, values, row.reconstructed());
    }

    private void write(Change change) {
        List<@Nullable Object> values = new ArrayList<>(List.of(change.effect().word(), change.version()));
        List<String> changed = change.changed().stream().map(Field::name).toList();
        if (format == Format.JSONL) {
            Collections.addAll(values, struct(change.before()), struct(change.after()), changed);
            finish(new ArrayList<>(CHANGE_NAMES), values, change.reconstructed());
            return;
        }
        if (format == Format.CSV) {
            values.add(changed.isEmpty() ? null : String.join(", ", changed));
        }
        for (Field column : shape.columns().fields()) {
            Object before = change.before() == null ? null : change.before().get(column);
            Object after = change.after() == null ? null : change.after().get(column);
            if (format == Format.CSV) {
                Collections.addAll(values, before, after);
            } else {
                values.add(
                        change.changed(column)
                                ? new Arrow(before, after)
                                : change.latest().get(column));
            }
        }
        finish(header, values, change.reconstructed());
    }

    private void finish(List<String> names, List<@Nullable Object> values, boolean reconstructed) {
        if (format == Format.JSONL ? reconstructed : shape.reconstructed()) {
            values.add(reconstructed);
            if (format == Format.JSONL) {
                names.add(RECONSTRUCTED);
            }
        }
        Uncheck.accept(out::write, names, values);
    }

    private static Value.@Nullable Struct struct(@Nullable ChangeRow row) {
        return row == null ? null : new Value.Struct(row.schema().names(), row.values());
    }

    public void flush() {
        Uncheck.run(out::flush);
    }

    private record Arrow(@Nullable Object before, @Nullable Object after) {
        @Override
        public String toString() {
            ValueText text = new ValueText(ZoneId.systemDefault());
            return text.of(before) + " → " + text.of(after);
        }
    }
}
