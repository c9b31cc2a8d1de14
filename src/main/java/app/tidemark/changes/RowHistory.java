package app.tidemark.changes;

import app.tidemark.model.Change;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Gap;
import java.util.List;
import java.util.Optional;

/**
 * The changes to one row over all versions.
 *
 * @param events newest first
 * @param gaps versions that could not be read, in which it may also have changed
 * @param cut whether it has more events than {@link #MAX_EVENTS} on either side of the selected one
 */
public record RowHistory(List<Event> events, List<Field> key, List<Gap> gaps, boolean cut) {
    public static final int MAX_EVENTS = 500;

    public record Event(Commit commit, Change change) {}

    /** The commit that gave a cell its last value, if the history reaches back to it. */
    public Optional<Commit> lastChanged(Field column) {
        return events.stream()
                .filter(event -> event.change().after() != null)
                .filter(event ->
                        event.change().before() == null || event.change().changed(column))
                .map(Event::commit)
                .findFirst();
    }
}
