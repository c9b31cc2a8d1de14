package app.tidemark.source;

import app.tidemark.engine.SparkValues;
import app.tidemark.model.ChangeType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One change row from a source. A preimage comes just before its postimage.
 *
 * @param transaction equal for consecutive events that were committed together, or ""
 * @param micros the event time in microseconds since 1970, or 0 if the source has none
 */
public record SourceEvent(ChangeType kind, String transaction, long micros, List<EventValue> cells) {
    public static SourceEvent at(@Nullable Instant time, ChangeType kind, String transaction, List<EventValue> cells) {
        return new SourceEvent(kind, transaction, time == null ? 0 : SparkValues.micros(time), cells);
    }

    /** One line of JSON. Events pass through Spark in this form, and a pending batch is stored in it. */
    public String toJson() {
        return SourceJson.write(this);
    }

    public static SourceEvent parse(String json) {
        return SourceJson.read(json, SourceEvent.class);
    }
}
