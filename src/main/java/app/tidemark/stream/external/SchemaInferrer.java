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
            SourceColumn column = columns.get(i);
            byOrigin.computeIfAbsent(key(column.origin(), column.declared()), first -> new ArrayList<>())
                    .add(i);
        }
        jsonFields = columns.stream().filter(column -> !column.declared()).count();
    }

    private static String key(String origin, boolean declared) {
        return (declared ? "=" : ".") + origin;
    }

    private List<Integer> indexesOf(EventValue value) {
        return byOrigin.getOrDefault(key(value.name(), value.declared()), List.of());
    }

    /** The index of the first column that holds a value without loss, or -1. */
    private int findColumn(EventValue value) {
        for (int index : indexesOf(value)) {
            String type = columns.get(index).type();
            if (value.declared()
                    || type.equals(EventValue.STRING)
                    || type.equals(value.type())
                    || (type.equals(EventValue.DOUBLE) && fitsInDouble(value))) {
                return index;
            }
        }
        return -1;
    }

    private static boolean fitsInDouble(EventValue value) {
        return value.type().equals(EventValue.BIGINT)
                && new BigInteger(value.text()).abs().compareTo(BigInteger.valueOf(EXACT_IN_DOUBLE)) <= 0;
    }

    /** Adds or widens columns so that the event fits. */
    void addColumnsFor(SourceEvent event) {
        for (EventValue value : event.cells()) {
            int index = findColumn(value);
            if (index < 0) {
                index = addOrWidenColumn(value, event);
            } else if (value.declared()) {
                retype(index, value.type());
            }
            if (index >= 0
                    && value.type().equals(EventValue.BIGINT)
                    && newColumns.containsKey(columns.get(index).name())
                    && !value.declared()
                    && !fitsInDouble(value)) {
                newColumns.put(columns.get(index).name(), true);
            }
        }
    }

    private int addOrWidenColumn(EventValue value, SourceEvent event) {
        for (int index : indexesOf(value)) {
            Boolean large = newColumns.get(columns.get(index).name());
            if (large != null) {
                boolean numbers = !large
                        && columns.get(index).type().equals(EventValue.BIGINT)
                        && value.type().equals(EventValue.DOUBLE);
                retype(index, numbers ? EventValue.DOUBLE : EventValue.STRING);
                return index;
            }
        }
        if (!value.declared() && jsonFields >= MAX_FIELDS) {
            if (!byOrigin.containsKey(key(REST.origin(), true))) {
                add(columns.size(), REST);
            }
            return -1;
        }
        String type = value.type().equals(EventValue.JSON) ? EventValue.STRING : value.type();
        List<Integer> siblings = indexesOf(value);
        int index = siblings.isEmpty() ? beforeNextDeclared(value, event) : siblings.get(siblings.size() - 1) + 1;
        String name = value.name() + (siblings.isEmpty() ? "" : "_" + type);
        add(index, new SourceColumn(name, type, value.name(), value.declared()));
        newColumns.put(columns.get(index).name(), false);
        return index;
    }

    /** Where to insert a new column, so that trailing declared columns, such as the body, stay last. */
    private int beforeNextDeclared(EventValue value, SourceEvent event) {
        return event.cells().stream()
                .skip(event.cells().indexOf(value))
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
        for (EventValue value : event.cells()) {
            int index = findColumn(value);
            if (index >= 0) {
                texts.set(index, value.text());
            } else {
                String text = requireNonNull(value.text());
                rest.add(SourceJson.write(value.name()) + ":"
                        + (value.type().equals(EventValue.STRING) ? SourceJson.write(text) : text));
            }
        }
        if (!rest.isEmpty()) {
            texts.set(
                    requireNonNull(byOrigin.get(key(REST.origin(), true))).get(0), "{" + String.join(",", rest) + "}");
        }
        return texts;
    }
}
