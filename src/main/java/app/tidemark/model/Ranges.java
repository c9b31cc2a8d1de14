package app.tidemark.model;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Turns positions into versions of one table, or says why they fit none. */
public final class Ranges {
    private Ranges() {}

    /** The range may begin before the log does; those versions are then a {@link Gap}. */
    public static VersionRange resolve(Timeline timeline, Position start, Position end) {
        Position from = disambiguated(timeline, start);
        Position to = disambiguated(timeline, end);
        if (from instanceof Position.Time a
                && to instanceof Position.Time b
                && !a.start().isBefore(b.end())) {
            throw Problem.usage("problem.range.reversed", a.typed(), b.typed());
        }
        if (from instanceof Position.Version a && to instanceof Position.Version b && a.number() > b.number()) {
            throw Problem.usage("problem.range.reversed", inWords(a.number()), inWords(b.number()));
        }
        long last = end(timeline, to);
        long first = start(timeline, from);
        if (first <= last) {
            return new VersionRange(first, last);
        }
        if (from instanceof Position.Earliest) {
            return new VersionRange(Math.min(timeline.first().version(), last), last);
        }
        if (from instanceof Position.Time a && to instanceof Position.Time b) {
            throw Problem.of("problem.range.noCommits", a.typed(), b.typed(), last, first);
        }
        throw Problem.usage("problem.range.reversed", inWords(first), inWords(last));
    }

    /** If a range starts at a time in the past and no commit falls in it, a sentence that says so. */
    public static Optional<String> quiet(Timeline timeline, Position from, Position to, Instant now) {
        if (!(disambiguated(timeline, from) instanceof Position.Time start)
                || start.start().isAfter(now)) {
            return Optional.empty();
        }
        try {
            resolve(timeline, from, to);
            return Optional.empty();
        } catch (Problem problem) {
            boolean reversed = to instanceof Position.Version || to instanceof Position.Earliest;
            if (!reversed
                    && List.of("problem.range.noCommits", "problem.range.afterLast")
                            .contains(problem.key())) {
                return Optional.of(problem.what());
            }
            throw problem;
        }
    }

    /** Eight digits such as 20261228 are a date, unless the table has a version of that number. */
    public static Position disambiguated(Timeline timeline, Position position) {
        return position instanceof Position.Time time
                        && time.typed().matches("\\d{8}")
                        && Long.parseLong(time.typed()) <= timeline.latest().version()
                ? new Position.Version(Long.parseLong(time.typed()))
                : position;
    }

    /** The first version at or after a position. */
    public static long start(Timeline timeline, Position given) {
        Position position = disambiguated(timeline, given);
        if (position instanceof Position.Version version) {
            return existing(timeline, version.number());
        }
        if (position instanceof Position.Time time) {
            if (time.start().isBefore(timeline.first().time())) {
                // Commits that the log has dropped may lie after this time too.
                return 0;
            }
            return timeline.commits().stream()
                    .filter(commit -> !commit.time().isBefore(time.start()))
                    .findFirst()
                    .orElseThrow(() -> outside("problem.range.afterLast", time, timeline.latest()))
                    .version();
        }
        return position instanceof Position.Latest
                ? timeline.latest().version()
                : timeline.earliest().version();
    }

    /** The last version at or before a position. */
    public static long end(Timeline timeline, Position given) {
        Position position = disambiguated(timeline, given);
        if (position instanceof Position.Time time) {
            return timeline.commits().stream()
                    .filter(commit -> commit.time().isBefore(time.end()))
                    .reduce((earlier, later) -> later)
                    .orElseThrow(() -> outside("problem.range.beforeFirst", time, timeline.first()))
                    .version();
        }
        return start(timeline, position);
    }

    private static long existing(Timeline timeline, long version) {
        if (version > timeline.latest().version()) {
            throw Problem.of(
                    "problem.range.noSuchVersion",
                    version,
                    timeline.first().version(),
                    timeline.latest().version());
        }
        return version;
    }

    private static Problem outside(String key, Position.Time time, Commit nearest) {
        String when = new ValueText(ZoneId.systemDefault()).of(nearest.time());
        return Problem.of(key, time.typed(), nearest.version(), when);
    }

    private static String inWords(long version) {
        return VersionRange.of(version).inWords();
    }
}
