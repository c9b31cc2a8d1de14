package app.tidemark.changes.spark;

import static org.apache.spark.sql.functions.lit;

import app.tidemark.condition.ColumnPath;
import app.tidemark.condition.Condition;
import app.tidemark.condition.Operator;
import app.tidemark.condition.Truth;
import app.tidemark.condition.ValueTest;
import app.tidemark.model.Field;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** Turns a {@link Condition} into a Spark column that passes exactly the same rows. */
final class ConditionTranslator {
    private ConditionTranslator() {}

    /** @param columns gives each top-level column by its index */
    static Column toColumn(Condition condition, IntFunction<Column> columns) {
        Function<ColumnPath, Column> valueOf = path -> valueOf(path, columns);
        if (condition instanceof Condition.And and) {
            return join(and.parts(), true, columns);
        } else if (condition instanceof Condition.Or or) {
            return join(or.parts(), false, columns);
        } else if (condition instanceof Condition.IsNull test) {
            return negate(valueOf.apply(test.column()).isNull(), test.negated());
        } else if (condition instanceof Condition.ColumnComparison test) {
            return compare(valueOf.apply(test.left()), test.operator(), valueOf.apply(test.right()));
        } else if (condition instanceof ValueTest.Comparison test) {
            return compare(valueOf.apply(test.column()), test.operator(), lit(test.constant()));
        } else if (condition instanceof ValueTest.In test) {
            return negate(valueOf.apply(test.column()).isInCollection(test.constants()), test.negated());
        } else if (condition instanceof ValueTest.Like test) {
            return negate(valueOf.apply(test.column()).like(test.pattern()), test.negated());
        }
        return lit(!condition.equals(Truth.FALSE));
    }

    /** Builds a balanced tree, since Spark's analyser recurses. */
    private static Column join(List<Condition> parts, boolean all, IntFunction<Column> columns) {
        if (parts.size() == 1) {
            return toColumn(parts.get(0), columns);
        }
        Column left = join(parts.subList(0, parts.size() / 2), all, columns);
        Column right = join(parts.subList(parts.size() / 2, parts.size()), all, columns);
        return all ? left.and(right) : left.or(right);
    }

    private static Column valueOf(ColumnPath path, IntFunction<Column> columns) {
        Column value = columns.apply(path.index());
        for (Field field : path.fields().subList(1, path.fields().size())) {
            value = value.getField(field.name());
        }
        // The sum stops Spark from skipping row groups by bounds that may leave NaN out.
        return path.type().isFloating() ? value.plus(0.0) : value;
    }

    private static Column negate(Column test, boolean negated) {
        return negated ? functions.not(test) : test;
    }

    private static Column compare(Column left, Operator operator, Column right) {
        return switch (operator) {
            case EQUAL -> left.equalTo(right);
            case NOT_EQUAL -> left.notEqual(right);
            case LESS -> left.lt(right);
            case LESS_OR_EQUAL -> left.leq(right);
            case GREATER -> left.gt(right);
            case GREATER_OR_EQUAL -> left.geq(right);
        };
    }
}
