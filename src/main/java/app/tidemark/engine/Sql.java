package app.tidemark.engine;

import app.tidemark.model.TableLocation;
import app.tidemark.storage.hadoop.HadoopFiles;

/** Puts names and paths into Spark SQL so that they stay names and paths. */
public final class Sql {
    private Sql() {}

    public static String name(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    public static String table(TableLocation table) {
        return "delta." + name(HadoopFiles.nameOf(table.path()));
    }
}
