package app.tidemark.model;

import java.util.Map;

/** What the writer said of a commit. Any part may be empty. */
public record CommitDetails(Map<String, String> parameters, Map<String, String> metrics, String user) {
    public static final CommitDetails NONE = new CommitDetails(Map.of(), Map.of(), "");
}
