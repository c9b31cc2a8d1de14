package app.tidemark.ui.timeline;

import app.tidemark.model.VersionRange;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The range of versions that the timeline shows. While it includes the latest version, it follows new commits. */
final class TimelineZoom {
    private static final long INITIAL_VERSIONS = 80;
    private static final long MIN_VERSIONS = 8;

    private final ReadOnlyObjectWrapper<VersionRange> window;
    private VersionRange all;

    TimelineZoom(VersionRange all) {
        this.all = all;
        window = new ReadOnlyObjectWrapper<>(
                new VersionRange(Math.max(all.from(), all.to() - INITIAL_VERSIONS + 1), all.to()));
    }

    ReadOnlyObjectProperty<VersionRange> window() {
        return window.getReadOnlyProperty();
    }

    VersionRange all() {
        return all;
    }

    void setAll(VersionRange versions) {
        VersionRange now = window.get();
        boolean whole = now.equals(all);
        boolean following = now.to() >= all.to();
        boolean grows = whole && (versions.size() <= INITIAL_VERSIONS || all.size() > INITIAL_VERSIONS);
        all = versions;
        long size = grows ? versions.size() : whole ? INITIAL_VERSIONS : now.size();
        setWindow(following ? versions.to() - size + 1 : now.from(), size);
    }

    /** @param anchor the point that stays in place, as a fraction of the width */
    void scale(double factor, double anchor) {
        VersionRange now = window.get();
        long size = Math.max(
                MIN_VERSIONS, factor > 1 ? (long) Math.ceil(now.size() * factor) : (long) (now.size() * factor));
        setWindow(now.from() + Math.round((now.size() - size) * anchor), size);
    }

    void panTo(long first) {
        setWindow(first, window.get().size());
    }

    void showAll() {
        window.set(all);
    }

    /** Pans and zooms out until a range is in view, unless all of it already is. */
    void reveal(VersionRange range) {
        VersionRange now = window.get();
        if (range.from() < now.from() || range.to() > now.to()) {
            long size = Math.max(now.size(), range.size() + range.size() / 5);
            setWindow(range.from() - (size - range.size()) / 2, size);
        }
    }

    private void setWindow(long first, long wanted) {
        long size = Math.min(wanted, all.size());
        long from = Math.max(all.from(), Math.min(first, all.to() - size + 1));
        window.set(new VersionRange(from, from + size - 1));
    }
}
