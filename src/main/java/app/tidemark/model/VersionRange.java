package app.tidemark.model;

import app.tidemark.i18n.Text;

/** Versions {@code from} to {@code to}, both included. */
public record VersionRange(long from, long to) {
    public VersionRange {
        if (from < 0 || to < from) {
            throw new IllegalArgumentException("No such range: " + from + " to " + to);
        }
    }

    public static VersionRange of(long version) {
        return new VersionRange(version, version);
    }

    public long size() {
        return to - from + 1;
    }

    public boolean contains(long version) {
        return from <= version && version <= to;
    }

    public VersionRange including(long version) {
        return new VersionRange(Math.min(from, version), Math.max(to, version));
    }

    /** "version 3" or "versions 3–7". */
    public String inWords() {
        return from == to ? Text.of("range.one", from) : Text.of("range.many", from, to);
    }

    /** "v3" or "v3–7". */
    public String brief() {
        return from == to ? Text.of("version.brief", from) : Text.of("range.brief", from, to);
    }

    /** Names the two states that the net view compares: the one before the range, and the one at its end. */
    public String endsInWords() {
        return Text.of(
                "diff.between",
                from == 0 ? Text.of("diff.emptyTable") : of(from - 1).inWords(),
                of(to).inWords());
    }
}
