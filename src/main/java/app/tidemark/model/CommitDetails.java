package app.tidemark.model;

import java.util.Map;

/** The details that a writer recorded in a commit's {@code commitInfo}. Any part may be empty. */
public record CommitDetails(Map<String, String> parameters, Map<String, String> metrics, String user) {
    public static final CommitDetails NONE = new CommitDetails(Map.of(), Map.of(), "");
}
