package app.tidemark.engine;

import app.tidemark.model.Syntax;
import app.tidemark.model.TableLocation;
import app.tidemark.storage.hadoop.HadoopFiles;

/** Quotes names, strings and paths for use in Spark SQL. */
public final class Sql {
    private Sql() {}

    public static String name(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** Adds backticks only if the name needs them, for statements that people read. */
    public static String nameIfOdd(String name) {
        return name.matches("[A-Za-z_]\\w*") && !Syntax.SQL.isKeyword(name) ? name : name(name);
    }

    /** A string literal. */
    public static String text(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    public static String table(TableLocation table) {
        return "delta." + name(HadoopFiles.nameOf(table.path()));
    }
}
