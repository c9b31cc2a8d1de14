package app.tidemark.teach.code;

import app.tidemark.model.Quantities;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.model.Timeline;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** The Spark settings that a snippet needs first, without which Spark would misread some paths and names. */
final class Preamble {
    private Preamble() {}

    static String before(String code, Path table, Dialect dialect) {

        String timeTravel = table.toString().matches("(?s).*@([vV]\\d+|\\d{17})")
                ? dialect.setting("spark.databricks.delta.timeTravel.resolveOnIdentifier.enabled", false)
                : "";
        String signIn = new TableLocation(table).isRemote() ? dialect.comment(Text.of("code.credentials")) : "";
        return signIn + forText(code, dialect) + timeTravel + code;
    }

    static String forText(String code, Dialect dialect) {
        return code.contains("${") ? dialect.setting("spark.sql.variable.substitute", false) : "";
    }

    /** Turns off Delta's check that refuses a version older than the retention period even if all its files exist. */
    static String forOld(Timeline timeline, long version, Dialect dialect) {
        Duration kept = Quantities.duration(timeline.table()
                        .properties()
                        .getOrDefault("delta.deletedFileRetentionDuration", "")
                        .replaceFirst("(?i)interval ", ""))
                .orElse(Duration.ofDays(7));
        return timeline.versions().contains(version)
                        && timeline.at(version).deltaTime().plus(kept).isBefore(Instant.now())
                ? dialect.setting(
                        "spark.databricks.delta.vacuum.enforceTimeTravelWithinDeletedFileRetentionDuration", false)
                : "";
    }
}
