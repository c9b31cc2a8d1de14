package app.tidemark.stream.external;

import static java.util.Objects.requireNonNull;

import app.tidemark.model.ChangeRow;
import app.tidemark.source.EventValue;
import app.tidemark.source.SourceEvent;
import app.tidemark.source.SourceJson;
import app.tidemark.tail.SourceColumn;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Infers the columns of source events. A JSON field keeps the type that it had in its first batch, since a Delta target
 * could not follow a change of type. A later value that doesn't fit gets a second column.
 */
public final class SchemaInferrer {
    /** Objects that are used as maps would otherwise add an unlimited number of columns. */
    public static final int MAX_FIELDS = 500;

    private static final SourceColumn REST = new SourceColumn("_rest", EventValue.STRING, "", true);
    private static final List<String> RESERVED = List.of(
            ChangeRow.CHANGE_TYPE, ChangeRow.COMMIT_VERSION, ChangeRow.COMMIT_TIMESTAMP, "_batch_id", "_processed_at");
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final List<SourceColumn> columns;
    private final Map<String, List<Integer>> byOrigin = new HashMap<>();

    /** For each column that is new in this batch, whether it has had an integer too large for a double. */
    private final Map<String, Boolean> newColumns = new HashMap<>();

    private long jsonFields;

    SchemaInferrer(List<SourceColumn> known) {
        columns = new ArrayList<>(known);
        rebuildIndex();
    }

    /** Renames a source's declared columns where they clash with each other or with the feed columns. */
    public static List<SourceColumn> withUniqueNames(List<SourceColumn> declared) {
        SchemaInferrer inferrer = new SchemaInferrer(List.of());
        declared.forEach(column -> inferrer.add(inferrer.columns.size(), column));
        return inferrer.columns();
    }

    List<SourceColumn> columns() {
        return List.copyOf(columns);
    }

    private void rebuildIndex() {
        byOrigin.clear();
        for (int i = 0; i < columns.size(); i++) {
            byOrigin.computeIfAbsent(
                            key(columns.get(i).origin(), columns.get(i).declared()), first -> new ArrayList<>())
                    .add(i);
        }
        jsonFields = columns.stream().filter(column -> !column.declared()).count();
    }

    private static String key(String origin, boolean declared) {
        return (declared ? "=" : ".") + origin;
    }

    private List<Integer> indexesOf(EventValue cell) {
        return byOrigin.getOrDefault(key(cell.name(), cell.declared()), List.of());
    }

    /** The index of the first column that holds a cell without loss, or -1. */
    private int findColumn(EventValue cell) {
        for (int index : indexesOf(cell)) {
            String type = columns.get(index).type();
            if (cell.declared()
                    || type.equals(EventValue.STRING)
                    || type.equals(cell.type())
                    || (type.equals(EventValue.DOUBLE) && fitsInDouble(cell))) {
                return index;
            }
        }
        return -1;
    }

    private static boolean fitsInDouble(EventValue cell) {
        return cell.type().equals(EventValue.BIGINT)
                && new BigInteger(cell.text()).abs().compareTo(BigInteger.valueOf(EXACT_IN_DOUBLE)) <= 0;
    }

    /** Adds or widens columns so that the event fits. */
    void addColumnsFor(SourceEvent event) {
        for (EventValue cell : event.cells()) {
            int index = findColumn(cell);
            if (index < 0) {
                index = addOrWidenColumn(cell, event);
            } else if (cell.declared()) {
                retype(index, cell.type());
            }
            if (index >= 0
                    && cell.type().equals(EventValue.BIGINT)
                    && newColumns.containsKey(columns.get(index).name())
                    && !cell.declared()
                    && !fitsInDouble(cell)) {
                newColumns.put(columns.get(index).name(), true);
            }
        }
    }

    private int addOrWidenColumn(EventValue cell, SourceEvent event) {
        for (int index : indexesOf(cell)) {
            Boolean large = newColumns.get(columns.get(index).name());
            if (large != null) {
                boolean numbers = !large
                        && columns.get(index).type().equals(EventValue.BIGINT)
                        && cell.type().equals(EventValue.DOUBLE);
                retype(index, numbers ? EventValue.DOUBLE : EventValue.STRING);
                return index;
            }
        }
        if (!cell.declared() && jsonFields >= MAX_FIELDS) {
            if (!byOrigin.containsKey(key(REST.origin(), true))) {
                add(columns.size(), REST);
            }
            return -1;
        }
        String type = cell.type().equals(EventValue.JSON) ? EventValue.STRING : cell.type();
        List<Integer> siblings = indexesOf(cell);
        int index = siblings.isEmpty() ? beforeNextDeclared(cell, event) : siblings.get(siblings.size() - 1) + 1;
        String name = cell.name() + (siblings.isEmpty() ? "" : "_" + type);
        add(index, new SourceColumn(name, type, cell.name(), cell.declared()));
        newColumns.put(columns.get(index).name(), false);
        return index;
    }

    /** Where to insert a new column, so that trailing declared columns, such as the body, stay last. */
    private int beforeNextDeclared(EventValue cell, SourceEvent event) {
        return event.cells().stream()
                .skip(event.cells().indexOf(cell))
                .filter(EventValue::declared)
                .flatMap(next -> indexesOf(next).stream())
                .findFirst()
                .orElse(columns.size());
    }

    private void retype(int index, String type) {
        SourceColumn old = columns.get(index);
        if (!old.type().equals(type)) {
            columns.set(index, new SourceColumn(old.name(), type, old.origin(), old.declared()));
        }
    }

    private void add(int index, SourceColumn wanted) {
        Set<String> taken = Stream.concat(RESERVED.stream(), columns.stream().map(SourceColumn::name))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        String base = wanted.name().isBlank() ? "_" : wanted.name();
        String name = base;
        for (int n = 2; taken.contains(name.toLowerCase(Locale.ROOT)); n++) {
            name = base + "_" + n;
        }
        columns.add(index, new SourceColumn(name, wanted.type(), wanted.origin(), wanted.declared()));
        rebuildIndex();
    }

    /** Returns the text of each column, for an event that has been passed to {@link #addColumnsFor}. */
    List<@Nullable String> valuesOf(SourceEvent event) {
        List<@Nullable String> texts = new ArrayList<>(Collections.nCopies(columns.size(), null));
        List<String> rest = new ArrayList<>();
        for (EventValue cell : event.cells()) {
            int index = findColumn(cell);
            if (index >= 0) {
                texts.set(index, cell.text());
            } else {
                String text = requireNonNull(cell.text());
                rest.add(SourceJson.write(cell.name()) + ":"
                        + (cell.type().equals(EventValue.STRING) ? SourceJson.write(text) : text));
            }
        }
        if (!rest.isEmpty()) {
            texts.set(
                    requireNonNull(byOrigin.get(key(REST.origin(), true))).get(0), "{" + String.join(",", rest) + "}");
        }
        return texts;
    }
}
