package app.tidemark.teach.lesson;

import app.tidemark.model.Commit;
import java.util.Map;
import java.util.Optional;

/**
 * One step of a lesson: an explanation, at most one action, and what the window shows.
 *
 * @param say the text shown before the action
 * @param then the text shown after the action, or ""
 * @param anew whether its statement recreates the table in an emptied playground
 */
public record Step(
        String say,
        String then,
        Optional<Script> sql,
        boolean anew,
        Optional<TailOrder> live,
        Look look,
        Map<Claim, Script> claims) {
    public boolean hasAction() {
        return sql.isPresent() || live.isPresent();
    }

    /** Whether its statement runs in the SQL tab, which shows the rows. */
    public boolean isQuery() {
        return sql.isPresent() && look.screen() == Look.Screen.SQL;
    }

    /** Whether a commit that the learner made is the one that this step would make. */
    public boolean isDoneBy(Commit commit) {
        Script operation = claims.get(Claim.OPERATION);
        Script feed = claims.get(Claim.FEED);
        return sql.isPresent()
                && !anew
                && operation != null
                && operation.text().equalsIgnoreCase(commit.operation())
                && (feed == null || feed.text().equalsIgnoreCase(commit.table().feedOn() ? "on" : "off"));
    }
}
