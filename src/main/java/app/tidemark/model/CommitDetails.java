package app.tidemark.model;

import app.tidemark.i18n.Text;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The details that a writer recorded in a commit's {@code commitInfo}. Any part may be empty.
 *
 * @param job the job or the notebook that ran it
 */
public record CommitDetails(
        Map<String, String> parameters, Map<String, String> metrics, String user, String job, String userMetadata) {
    public static final CommitDetails NONE = new CommitDetails(Map.of(), Map.of(), "", "", "");

    /** Who or what wrote the commit, and for which rows, by label. Whatever is unknown is left out. */
    public Map<String, String> origin(Commit commit) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("userMetadata", userMetadata);
        facts.put(Text.of("commit.job"), job);
        facts.put(Text.of("commit.user"), user);
        facts.put(Text.of("commit.predicate"), commit.predicate());
        facts.put(Text.of("commit.writer"), commit.writer());
        facts.values().removeIf(String::isEmpty);
        return facts;
    }
}
