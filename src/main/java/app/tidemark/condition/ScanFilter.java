package app.tidemark.condition;

import app.tidemark.model.TableDefinition;
import java.util.List;

/** Says which rows to read from the files of any version of a table. */
public interface ScanFilter {
    ScanFilter NONE = table -> Truth.TRUE;

    /** The condition on the rows of files that were written under a definition. */
    Condition bindTo(TableDefinition table);

    default ScanFilter or(ScanFilter other) {
        return table -> Condition.or(List.of(bindTo(table), other.bindTo(table)));
    }
}
