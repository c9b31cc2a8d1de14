package app.tidemark.model;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Resolves {@link VersionSpec}s to versions of one table, and throws if none matches. */
public final class VersionResolver {
    private VersionResolver() {}

    /** The range may begin before the log does; those versions are then a {@link Gap}. */
    public static VersionRange resolve(Timeline timeline, VersionSpec start, VersionSpec end) {
        VersionSpec from = disambiguated(timeline, start);
        VersionSpec to = disambiguated(timeline, end);
        if (from instanceof VersionSpec.Time a
                && to instanceof VersionSpec.Time b
                && !a.start().isBefore(b.end())) {
            throw ErrorCode.RANGE_REVERSED.exception(a.typed(), b.typed());
        }
        if (from instanceof VersionSpec.Version a && to instanceof VersionSpec.Version b && a.number() > b.number()) {
            throw ErrorCode.RANGE_REVERSED.exception(inWords(a.number()), inWords(b.number()));
        }
        long last = end(timeline, to);
        long first = start(timeline, from);
        if (first <= last) {
            return new VersionRange(first, last);
        }
        if (from instanceof VersionSpec.Earliest) {
            return new VersionRange(Math.min(timeline.first().version(), last), last);
        }
        if (from instanceof VersionSpec.Time a && to instanceof VersionSpec.Time b) {
            throw ErrorCode.RANGE_NO_COMMITS.exception(a.typed(), b.typed(), last, first);
        }
        throw ErrorCode.RANGE_REVERSED.exception(inWords(first), inWords(last));
    }

    /** If a range starts at a time in the past and no commit falls in it, a sentence that says so. */
    public static Optional<String> describeEmptyRange(
            Timeline timeline, VersionSpec from, VersionSpec to, Instant now) {
        if (!(disambiguated(timeline, from) instanceof VersionSpec.Time start)
                || start.start().isAfter(now)) {
            return Optional.empty();
        }
        try {
            resolve(timeline, from, to);
            return Optional.empty();
        } catch (TidemarkException problem) {
            boolean reversed = to instanceof VersionSpec.Version || to instanceof VersionSpec.Earliest;
            if (!reversed
                    && List.of(ErrorCode.RANGE_NO_COMMITS, ErrorCode.RANGE_AFTER_LAST)
                            .contains(problem.code())) {
                return Optional.of(problem.summary());
            }
            throw problem;
        }
    }

    /** Eight digits such as 20261228 are a date, unless the table has a version of that number. */
    public static VersionSpec disambiguated(Timeline timeline, VersionSpec spec) {
        return spec instanceof VersionSpec.Time time
                        && time.typed().matches("\\d{8}")
                        && Long.parseLong(time.typed()) <= timeline.latest().version()
                ? new VersionSpec.Version(Long.parseLong(time.typed()))
                : spec;
    }

    /** The first version at or after the given version or time. */
    public static long start(Timeline timeline, VersionSpec given) {
        VersionSpec spec = disambiguated(timeline, given);
        if (spec instanceof VersionSpec.Version version) {
            VersionRange all = timeline.versions();
            if (version.number() > all.to()) {
                throw ErrorCode.RANGE_NO_SUCH_VERSION.exception(version.number(), all.from(), all.to());
            }
            return version.number();
        }
        if (spec instanceof VersionSpec.Time time) {
            if (time.start().isBefore(timeline.first().time())) {
                // Commits that the log has dropped may lie after this time too.
                return 0;
            }
            return timeline.commits().stream()
                    .filter(commit -> !commit.time().isBefore(time.start()))
                    .findFirst()
                    .orElseThrow(() -> outOfRange(ErrorCode.RANGE_AFTER_LAST, time, timeline.latest()))
                    .version();
        }
        return spec instanceof VersionSpec.Latest
                ? timeline.latest().version()
                : timeline.earliest().version();
    }

    /** The last version at or before the given version or time. */
    public static long end(Timeline timeline, VersionSpec given) {
        VersionSpec spec = disambiguated(timeline, given);
        if (spec instanceof VersionSpec.Time time) {
            return timeline.commits().stream()
                    .filter(commit -> commit.time().isBefore(time.end()))
                    .reduce((earlier, later) -> later)
                    .orElseThrow(() -> outOfRange(ErrorCode.RANGE_BEFORE_FIRST, time, timeline.first()))
                    .version();
        }
        return start(timeline, spec);
    }

    private static TidemarkException outOfRange(ErrorCode code, VersionSpec.Time time, Commit nearest) {
        String when = new ValueFormatter(ZoneId.systemDefault()).format(nearest.time());
        return code.exception(time.typed(), nearest.version(), when);
    }

    private static String inWords(long version) {
        return VersionRange.of(version).inWords();
    }

    /** Whether a timeline goes back far enough to resolve a version or a time as the whole log would. */
    public static boolean canResolve(Timeline timeline, VersionSpec given) {
        VersionSpec spec = disambiguated(timeline, given);
        return !timeline.isPartial()
                || spec instanceof VersionSpec.Latest
                || (spec instanceof VersionSpec.Version version
                        && version.number() >= timeline.first().version())
                || (spec instanceof VersionSpec.Time time
                        && time.start().isAfter(timeline.first().time()));
    }
}
