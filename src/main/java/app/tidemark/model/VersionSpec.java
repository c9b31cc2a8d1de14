package app.tidemark.model;

import java.time.Instant;

/** One end of a range, or the start of a tail, as the user gave it. */
public sealed interface VersionSpec {
    VersionSpec EARLIEST = new Earliest();
    VersionSpec LATEST = new Latest();

    /** The first version whose changes are recorded. */
    record Earliest() implements VersionSpec {}

    record Latest() implements VersionSpec {}

    record Version(long number) implements VersionSpec {}

    /**
     * An interval with the precision that was typed: a day for a date, a minute for 09:14. {@code end} is exclusive.
     */
    record Time(Instant start, Instant end, String typed) implements VersionSpec {}
}
