package app.tidemark.ui.changes;

import app.tidemark.error.TidemarkException;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionResolver;
import app.tidemark.model.VersionSpec;
import app.tidemark.parse.VersionSpecParser;
import app.tidemark.settings.SavedView;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.state.TableModel;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;

/** The chosen range of versions, and the timeline that it is a range of. */
final class RangeModel {
    private static final int DEFAULT_MAX_COMMITS = 20;
    private static final long DEFAULT_MAX_BYTES = 8L << 20;

    private final TableModel table;
    private final BooleanProperty frozen = new SimpleBooleanProperty();
    private final ReadOnlyObjectWrapper<VersionRange> range;
    private final ReadOnlyBooleanWrapper following = new ReadOnlyBooleanWrapper(true);
    private final ReadOnlyBooleanWrapper chosen = new ReadOnlyBooleanWrapper();
    private Listener listener = Listener.NONE;
    private Timeline timeline;

    /** Is told why the rows may have to be read again. */
    interface Listener {
        Listener NONE = new Listener() {};

        /** @param moved false if the user chose the range that was already there */
        default void onChosen(boolean moved) {}

        /** The table has new commits, or some of its files are gone. */
        default void onExtended(Timeline before, boolean rangeGrew) {}

        /** Another table has taken this one's place. */
        default void onReplaced() {}
    }

    RangeModel(TableModel table) {
        this.table = table;
        timeline = table.current();
        range = new ReadOnlyObjectWrapper<>(defaultRange(timeline));
        Listeners.onChange(this::followTimeline, table.timeline(), frozen);
        // The range must stay within the timeline that is frozen.
        frozen.subscribe(table::cancelWhenWhole);
    }

    void setListener(Listener wanted) {
        listener = wanted;
    }

    /** The default range: the last few commits, limited so that they load quickly. */
    private static VersionRange defaultRange(Timeline timeline) {
        long latest = timeline.latest().version();
        long oldest = Math.max(timeline.earliest().version(), latest - DEFAULT_MAX_COMMITS + 1);
        long from = latest;
        long bytes = timeline.latest().fileSummary().bytes();
        while (from > oldest
                && (bytes == 0 || bytes + timeline.at(from - 1).fileSummary().bytes() <= DEFAULT_MAX_BYTES)) {
            bytes += timeline.at(--from).fileSummary().bytes();
        }
        while (from < latest && timeline.coverageAt(from) == FeedCoverage.VACUUMED) {
            from++;
        }
        return new VersionRange(from, latest);
    }

    /** While true, new commits don't change the list. */
    BooleanProperty frozen() {
        return frozen;
    }

    ReadOnlyObjectProperty<VersionRange> range() {
        return range.getReadOnlyProperty();
    }

    /** Whether the range ends at "latest", and so grows with new commits. */
    ReadOnlyBooleanProperty following() {
        return following.getReadOnlyProperty();
    }

    /** False while the range is the default one. */
    ReadOnlyBooleanProperty chosen() {
        return chosen.getReadOnlyProperty();
    }

    Timeline timeline() {
        return timeline;
    }

    void choose(VersionRange versions) {
        boolean endsAtLatest = versions.to() == timeline.latest().version();
        choose(versions, endsAtLatest && (versions.size() > 1 || range.get().equals(versions)));
    }

    /**
     * Chooses the range that was typed, as soon as enough of the log has been read.
     *
     * @param done gets the error, if the texts are not a valid range of this table. Nothing has then changed.
     */
    void choose(String from, String to, Consumer<Optional<TidemarkException>> done) {
        try {
            VersionSpecParser parser = VersionSpecParser.inLocalTime();
            VersionSpec end = to.isBlank() ? VersionSpec.LATEST : parser.parse(to);
            VersionSpec start = from.isBlank() ? VersionSpec.EARLIEST : parser.parse(from);
            boolean resolves = VersionResolver.canResolve(timeline, start) && VersionResolver.canResolve(timeline, end);
            if (!resolves && table.current().isPartial()) {
                table.whenWhole(() -> choose(from, to, done));
                return;
            }
            choose(
                    VersionResolver.resolve(resolves ? timeline : table.current(), start, end),
                    end.equals(VersionSpec.LATEST));
            done.accept(Optional.empty());
        } catch (TidemarkException problem) {
            done.accept(Optional.of(problem));
        }
    }

    void chooseAll() {
        table.whenWhole(() -> choose(table.current().versions()));
    }

    /** Whether the older commits of the log are still being read. */
    boolean isLogPartial() {
        return table.current().isPartial();
    }

    /** Goes back to a saved range, once enough of the log has been read. One that the log no longer has is dropped. */
    void restore(SavedView saved) {
        if (saved.from() < timeline.first().version() && saved.from() != SavedView.UNSET && isLogPartial()) {
            table.whenWhole(() -> restore(saved));
            return;
        }
        long to = saved.to() == SavedView.UNSET ? timeline.latest().version() : saved.to();
        if (timeline.versions().contains(saved.from()) && timeline.versions().contains(to) && saved.from() <= to) {
            choose(new VersionRange(saved.from(), to), saved.to() == SavedView.UNSET);
        }
    }

    private void choose(VersionRange versions, boolean follow) {
        table.cancelWhenWhole();
        following.set(follow);
        boolean moved = !versions.equals(range.get());
        range.set(versions);
        chosen.set(true);
        listener.onChosen(moved);
    }

    private void followTimeline() {
        Timeline now = table.current();
        if (frozen.get() || now.equals(timeline)) {
            return;
        }
        Timeline before = timeline;
        VersionRange old = range.get();
        timeline = now;
        if (now.isContinuationOf(before)) {
            range.set(following.get() ? old.including(now.latest().version()) : old);
            listener.onExtended(before, !range.get().equals(old));
        } else {
            chosen.set(false);
            following.set(true);
            range.set(defaultRange(now));
            listener.onReplaced();
        }
    }
}
