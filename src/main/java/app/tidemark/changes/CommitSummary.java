package app.tidemark.changes;

import app.tidemark.changes.view.CommonValues;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.UpdateSummary;
import java.util.List;
import java.util.Map;

/**
 * The counts and the column changes of one commit.
 *
 * @param commonValues for the id of each changed column, its most common old and new values
 */
public record CommitSummary(
        ChangeCounts counts, UpdateSummary digest, Map<String, List<CommonValues.Transition>> commonValues) {}
