package app.tidemark.condition;

import app.tidemark.model.ChangeRow;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Parses a Spark SQL condition for the rows of one schema. It never fails: any part that it does not know, or whose
 * meaning in Spark it can't be sure of, becomes {@link Truth#UNKNOWN}.
 */
public final class ConditionParser {
    private static final int MAX_DEPTH = 40;
    private static final Pattern NAME = Pattern.compile("(?s)[A-Za-z_]\\w*|`.+`");
    private static final Pattern KEYWORD = Pattern.compile("(?i)NOT|IS|IN|BETWEEN|LIKE|<=>");
    /** Stands for a column that the schema lacks, and that is therefore null in all of its rows. */
    private static final List<Integer> ABSENT = List.of(-1);

    private final Schema columns;
    private final Schema own;
    private final Literals literals;

    /**
     * @param columns the columns that the text names, which are those of a whole range
     * @param own the schema of the rows
     * @param zone the time zone of a time that has none
     */
    public ConditionParser(Schema columns, Schema own, ZoneId zone) {
        this.columns = columns;
        this.own = own;
        this.literals = new Literals(zone);
    }

    public Condition parse(String sql) {
        Condition parsed =
                SqlTokens.of(sql.strip()).map(text -> logical(text, false, 0)).orElse(Truth.UNKNOWN);
        return parsed.mapLeaves(
                leaf -> leaf.columns().anyMatch(column -> column.indexes().equals(ABSENT))
                        ? Truth.of(leaf.test(index -> null))
                        : leaf);
    }

    private Condition logical(SqlTokens text, boolean negated, int depth) {
        if (depth > MAX_DEPTH) {
            return Truth.UNKNOWN;
        }
        for (String keyword : List.of("OR", "AND")) {
            List<SqlTokens> parts = text.split(keyword);
            if (parts.size() > 1) {
                List<Condition> parsed = parts.stream()
                        .map(part -> logical(part, negated, depth + 1))
                        .toList();
                return combine(parsed, keyword.equals("AND") != negated);
            }
        }
        if (text.is(0, "NOT")) {
            return logical(text.from(1), !negated, depth + 1);
        }
        return text.insideParentheses()
                .map(inside -> logical(inside, negated, depth + 1))
                .or(() -> predicate(text, negated))
                .orElse(Truth.UNKNOWN);
    }

    /** Keeps an unknown part even beside a constant, so that Spark still gets to check it. */
    private static Condition combine(List<Condition> parts, boolean all) {
        Condition simplified = all ? Condition.and(parts) : Condition.or(parts);
        return simplified.isExact() && !parts.stream().allMatch(Condition::isExact) ? Truth.UNKNOWN : simplified;
    }

    private Optional<Condition> predicate(SqlTokens text, boolean negated) {
        int at = text.topLevel().stream()
                .filter(i -> !text.get(i - 1).equals("."))
                .filter(i -> KEYWORD.matcher(text.get(i)).matches()
                        || Operator.of(text.get(i)).isPresent())
                .findFirst()
                .orElse(-1);
        if (at < 0) {
            return column(text)
                    .filter(column -> column.type().kind() == ColumnType.Kind.BOOLEAN)
                    .flatMap(column -> withConstant(column, Operator.EQUAL, !negated));
        }
        SqlTokens left = text.between(0, at);
        Optional<Operator> operator = Operator.of(text.get(at));
        if (operator.isPresent()) {
            return comparison(left, negated ? operator.get().negated() : operator.get(), text.from(at + 1));
        }
        boolean not = text.is(at, "NOT") && text.get(at + 1).matches("(?i)IN|BETWEEN|LIKE");
        SqlTokens rest = text.from(not ? at + 1 : at);
        return column(left).flatMap(column -> switch (rest.get(0).toUpperCase(Locale.ROOT)) {
            case "IS" -> rest.is(1, "NOT") ? is(column, rest.from(2), !negated) : is(column, rest.from(1), negated);
            case "<=>" -> nullSafeEqual(column, rest.from(1), negated);
            case "IN" -> rest.from(1).insideParentheses().flatMap(list -> in(column, list, negated != not));
            case "BETWEEN" -> between(left, rest.from(1).split("AND"), negated != not);
            case "LIKE" -> like(column, rest.from(1), negated != not);
            default -> Optional.empty();
        });
    }

    private Optional<Condition> comparison(SqlTokens left, Operator operator, SqlTokens right) {
        Optional<ColumnPath> one = column(left);
        Optional<ColumnPath> other = column(right);
        if (one.isPresent() && other.isPresent()) {
            return SqlOrder.supports(one.get().type(), other.get().type())
                    ? Optional.of(new Condition.ColumnComparison(one.get(), operator, other.get()))
                    : Optional.empty();
        }
        return one.isPresent()
                ? literals.parse(right).flatMap(constant -> withConstant(one.get(), operator, constant))
                : other.flatMap(column ->
                        literals.parse(left).flatMap(constant -> withConstant(column, operator.swapped(), constant)));
    }

    private Optional<Condition> withConstant(ColumnPath column, Operator operator, Object constant) {
        return constant.equals(Literals.NULL)
                ? Optional.<Condition>of(Truth.FALSE).filter(never -> SqlOrder.supports(column.type()))
                : literals.convert(List.of(constant), column.type())
                        .map(values -> new ValueTest.Comparison(column, operator, values.get(0)));
    }

    private Optional<Condition> is(ColumnPath column, SqlTokens what, boolean negated) {
        if (what.is(0, "DISTINCT") && what.is(1, "FROM")) {
            return nullSafeEqual(column, what.from(2), !negated);
        }
        boolean ofBoolean =
                column.type().kind() == ColumnType.Kind.BOOLEAN && (what.isExactly("TRUE") || what.isExactly("FALSE"));
        return ofBoolean || what.isExactly("NULL") ? nullSafeEqual(column, what, negated) : Optional.empty();
    }

    private Optional<Condition> nullSafeEqual(ColumnPath column, SqlTokens right, boolean negated) {
        if (right.isExactly("NULL")) {
            return Optional.of(new Condition.IsNull(column, negated));
        }
        return literals.parse(right)
                .flatMap(constant -> withConstant(column, negated ? Operator.NOT_EQUAL : Operator.EQUAL, constant))
                .map(test -> negated ? Condition.or(List.of(test, new Condition.IsNull(column, false))) : test);
    }

    private Optional<Condition> in(ColumnPath column, SqlTokens list, boolean negated) {
        List<SqlTokens> items = list.split(",");
        List<Object> constants = new ArrayList<>();
        items.forEach(item -> literals.parse(item).ifPresent(constants::add));
        if (constants.size() < items.size() || !SqlOrder.supports(column.type())) {
            return Optional.empty();
        }
        // NOT IN is never true of a list with a NULL.
        boolean never = constants.removeIf(Literals.NULL::equals) && negated;
        return literals.convert(constants, column.type())
                .map(values -> never ? Truth.FALSE : ValueTest.In.of(column, values, negated));
    }

    private Optional<Condition> between(SqlTokens column, List<SqlTokens> bounds, boolean negated) {
        if (bounds.size() != 2) {
            return Optional.empty();
        }
        return comparison(column, negated ? Operator.LESS : Operator.GREATER_OR_EQUAL, bounds.get(0))
                .flatMap(low -> comparison(column, negated ? Operator.GREATER : Operator.LESS_OR_EQUAL, bounds.get(1))
                        .map(high -> combine(List.of(low, high), !negated)));
    }

    private Optional<Condition> like(ColumnPath column, SqlTokens pattern, boolean negated) {
        return literals.parse(pattern)
                .filter(text -> text instanceof String && column.type().kind() == ColumnType.Kind.STRING)
                .map(text -> new ValueTest.Like(column, (String) text, negated));
    }

    /** Resolves a dotted name. A table's own column hides the feed column of the same name. */
    private Optional<ColumnPath> column(SqlTokens text) {
        if (text.size() % 2 == 0 || text.get(0).matches("(?i)NULL|TRUE|FALSE")) {
            return Optional.empty();
        }
        List<Field> fields = new ArrayList<>();
        List<Field> siblings = columns.fields();
        for (int i = 0; i < text.size(); i += 2) {
            Optional<Field> field = named(siblings, text.get(i));
            if (field.isEmpty() || (i > 0 && !text.get(i - 1).equals("."))) {
                return text.size() > 1
                        ? Optional.empty()
                        : named(ColumnPath.FEED_FIELDS.subList(0, ChangeRow.FEED_COLUMNS.size()), text.get(0))
                                .map(feed -> ColumnPath.ofFeed(own, feed));
            }
            fields.add(field.get());
            siblings = field.get().is(ColumnType.Kind.STRUCT) ? field.get().children() : List.of();
        }
        boolean retyped = fields.size() > 1
                && IntStream.range(1, fields.size())
                        .mapToObj(depth -> ColumnPath.in(own, fields.subList(0, depth)))
                        .flatMap(Optional::stream)
                        .anyMatch(parent -> parent.type().kind() != ColumnType.Kind.STRUCT);
        return retyped
                ? Optional.empty()
                : ColumnPath.in(own, fields).or(() -> Optional.of(new ColumnPath(fields, ABSENT)));
    }

    private static Optional<Field> named(List<Field> fields, String token) {
        String name =
                token.startsWith("`") ? token.substring(1, token.length() - 1).replace("``", "`") : token;
        return fields.stream()
                .filter(field -> NAME.matcher(token).matches() && field.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
