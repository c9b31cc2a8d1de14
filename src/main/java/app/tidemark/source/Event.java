package app.tidemark.source;

import app.tidemark.engine.SparkValues;
import app.tidemark.model.ChangeKind;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One change row from a source. A preimage comes just before its postimage.
 *
 * @param transaction equal for consecutive events that were committed together, or ""
 * @param micros the event time in microseconds since 1970, or 0 if the source has none
 */
public record Event(ChangeKind kind, String transaction, long micros, List<Cell> cells) {
    public static Event at(@Nullable Instant time, ChangeKind kind, String transaction, List<Cell> cells) {
        return new Event(kind, transaction, time == null ? 0 : SparkValues.micros(time), cells);
    }

    /** One line of JSON. Events pass through Spark in this form, and a pending batch is stored in it. */
    public String toJson() {
        return Json.write(this);
    }

    public static Event parse(String json) {
        return Json.read(json, Event.class);
    }
}
