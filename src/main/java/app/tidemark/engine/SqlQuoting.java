package app.tidemark.engine;

import app.tidemark.storage.TableRef;
import app.tidemark.text.Tokenizer;

/** Quotes names, strings and paths for use in Spark SQL. */
public final class SqlQuoting {
    private SqlQuoting() {}

    public static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** Adds backticks only if the name needs them, for statements that people read. */
    public static String identifierIfNeeded(String name) {
        return name.matches("[A-Za-z_]\\w*") && !Tokenizer.SQL.isKeyword(name) ? name : identifier(name);
    }

    /** A string literal. */
    public static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    public static String table(TableRef table) {
        return "delta." + identifier(table.path().toHadoopString());
    }
}
