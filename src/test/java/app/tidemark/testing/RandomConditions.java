package app.tidemark.testing;

import app.tidemark.engine.SqlQuoting;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.Value;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes random SQL conditions on the columns of some rows, with constants that are among their values or close to them. */
public final class RandomConditions {
    private static final List<String> OPERATORS = List.of("=", "=", "==", "<>", "!=", "<", "<=", ">", ">=", "<=>");

    private final Random random;
    private final List<Leaf> leaves = new ArrayList<>();

    private record Leaf(String name, ColumnType type, List<Object> values) {}

    public RandomConditions(Random random, Schema columns, List<ChangeRow> rows) {
        this.random = random;
        for (Field column : columns.fields()) {
            List<Object> values = new ArrayList<>();
            rows.forEach(row -> row.schema()
                    .withId(column.id())
                    .ifPresent(own -> values.add(own.reshape(row.get(column), column))));
            add(SqlQuoting.identifier(column.name()), column, values);
        }
        leaves.add(new Leaf(
                "_change_type",
                ColumnType.STRING,
                rows.stream().<Object>map(row -> row.kind().word()).toList()));
        leaves.add(new Leaf(
                "_commit_version",
                ColumnType.of("bigint"),
                rows.stream().<Object>map(ChangeRow::version).toList()));
    }

    private void add(String name, Field field, List<Object> values) {
        List<Object> present = values.stream().filter(Objects::nonNull).toList();
        leaves.add(new Leaf(name, field.type(), present));
        for (int i = 0; field.is(ColumnType.Kind.STRUCT) && i < field.children().size(); i++) {
            int index = i;
            Field child = field.children().get(i);
            List<Object> inner = new ArrayList<>();
            present.forEach(struct -> inner.add(((Value.Struct) struct).values().get(index)));
            add(name + "." + SqlQuoting.identifier(child.name()), child, inner);
        }
    }

    /** @param ordinary whether to use only what Tidemark must evaluate without Spark */
    public String next(boolean ordinary) {
        return next(random.nextInt(3), ordinary);
    }

    private String next(int depth, boolean ordinary) {
        if (depth == 0) {
            Leaf leaf = pick(leaves);
            return !ordinary && random.nextInt(4) == 0 ? "isnotnull(" + leaf.name + ")" : predicate(leaf);
        }
        String left = next(depth - 1, ordinary);
        String right = next(random.nextInt(depth), ordinary);
        return pick(List.of(
                left + " AND " + right,
                left + " or " + right,
                "(" + left + ") AND (" + right + ")",
                "NOT (" + left + ")",
                "not " + left));
    }

    private String predicate(Leaf leaf) {
        String not = random.nextInt(3) == 0 ? " NOT" : "";
        if (leaf.values.isEmpty() || leaf.type.isNested() || leaf.type.kind() == ColumnType.Kind.BINARY) {
            return leaf.name + " IS" + not + " NULL";
        }
        boolean quoted = random.nextInt(4) == 0;
        Supplier<String> constant = () -> random.nextInt(25) == 0 ? "NULL" : constant(leaf, quoted);
        Leaf other = pick(leaves);
        return switch (random.nextInt(10)) {
            case 0 -> leaf.name + " IS" + not + " NULL";
            case 1 -> leaf.name + not + " BETWEEN " + constant.get() + " AND " + constant.get();
            case 2 ->
                leaf.name
                        + not
                        + Stream.generate(constant)
                                .limit(pick(List.of(1, 3, 14)))
                                .collect(Collectors.joining(", ", " IN (", ")"));
            case 3 -> constant.get() + " " + pick(OPERATORS.subList(0, 9)) + " " + leaf.name;
            case 4 -> leaf.name + " IS" + not + " DISTINCT FROM " + constant.get();
            case 5, 6 -> {
                if (leaf.type.kind() == ColumnType.Kind.STRING) {
                    yield leaf.name + not + " LIKE '"
                            + pattern(pick(leaf.values).toString()) + "'";
                }
                boolean comparable = other.type.equals(leaf.type) || (other.type.isNumber() && leaf.type.isNumber());
                yield leaf.name + " " + pick(OPERATORS.subList(0, 9)) + " "
                        + (comparable ? other.name : constant.get());
            }
            default -> leaf.name + " " + pick(OPERATORS) + " " + constant.get();
        };
    }

    private String pattern(String text) {
        return text.codePoints()
                .mapToObj(character -> switch (random.nextInt(12)) {
                    case 0 -> "_";
                    case 1 -> "%";
                    default -> Character.toString(character);
                })
                .limit(random.nextInt(40))
                .collect(Collectors.joining("", pick(List.of("", "", "%")), pick(List.of("", "%", "%"))));
    }

    private String constant(Leaf leaf, boolean quoted) {
        Object value = pick(leaf.values);
        if (value instanceof Number number && leaf.type.isNumber()) {
            if (!Double.isFinite(number.doubleValue())) {
                return quoted ? "'" + number + "'" : "CAST('" + number + "' AS DOUBLE)";
            }
            String plain = new BigDecimal(number.toString()).toPlainString();
            return quoted && plain.length() < 18
                    ? "'" + plain + "'"
                    : quoted ? "'1'" : plain + pick(List.of("", "", "", "D", plain.contains(".") ? "1" : ".5"));
        }
        if (value instanceof Instant time) {
            String text = random.nextBoolean()
                    ? time.toString()
                    : local(LocalDateTime.ofInstant(time, ZoneId.systemDefault()));
            return (quoted ? "'" : "TIMESTAMP '") + text + "'";
        }
        if (value instanceof LocalDateTime time) {
            return (quoted ? "'" : "TIMESTAMP_NTZ '") + local(time) + "'";
        }
        if (value instanceof LocalDate) {
            return (quoted ? "'" : "DATE '") + value + "'";
        }
        return value instanceof Boolean && !quoted ? value.toString() : "'" + value + "'";
    }

    private String local(LocalDateTime time) {
        return random.nextInt(4) == 0
                ? time.toLocalDate().toString()
                : time.toString().replace('T', ' ');
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
