package app.tidemark.ui.changes;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.ChangeFeedService;
import app.tidemark.changes.DiffLoader;
import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.RowLife;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Field;
import app.tidemark.model.RowKey;
import app.tidemark.model.Schema;
import app.tidemark.model.SnapshotPair;
import app.tidemark.model.Timeline;
import app.tidemark.model.ViewKind;
import app.tidemark.parse.RowKeyParser;
import app.tidemark.storage.TableLocator;
import app.tidemark.ui.control.Formatters;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Does the background work of the Changes screen, and keeps what it has read. Only the tasks of one runner may read or close. */
final class ListingReader implements AutoCloseable {
    /** When the rows cached for earlier ranges exceed this size, they are dropped. */
    private static final long CACHE_BYTES = 4L << 30;

    private final ChangeFeedService changes;
    private final TableLog log;
    private final AtomicReference<@Nullable RangeLoader> loader = new AtomicReference<>();
    private @Nullable Compared compared;
    private @Nullable Followed followed;

    private record Compared(Subject.Diff subject, DiffLoader loader) {}

    private record Followed(Subject.OneRow subject, List<String> userKey, RowLife row, boolean guessed) {}

    /**
     * @param query its ids are those of the open table
     * @param replacing whether no earlier list is still on screen
     */
    record Request(Subject subject, RangeLoader.Selection selection, ChangeQuery query, boolean replacing) {}

    ListingReader(ChangeFeedService changes, TableLog log) {
        this.changes = changes;
        this.log = log;
    }

    Optional<RangeLoader> loader() {
        return Optional.ofNullable(loader.get());
    }

    Listing read(Request request, Cancellation cancellation, RangeLoader.Listener listener) {
        if (request.subject instanceof Subject.Diff diff) {
            return compare(diff, request, cancellation, listener);
        }
        closeComparison();
        ChangeQuery query = request.query;
        boolean oneRow = request.subject instanceof Subject.OneRow;
        RangeLoader.Selection wanted = request.selection;
        if (oneRow || RangeLoader.needsWholeLog(query.view(), !query.key().isEmpty())) {
            Timeline whole = log.refresh(cancellation);
            wanted = oneRow
                    ? new RangeLoader.Selection(wanted.timeline(), whole.versions(), wanted.reconstruct())
                    : wanted;
        }
        Timeline checked = log.verifyIfDue(wanted.range(), cancellation);
        if (!checked.isContinuationOf(wanted.timeline())) {
            throw ErrorCode.TABLE_CHANGED.exception(checked.location());
        }
        RangeLoader.Selection selection = new RangeLoader.Selection(checked, wanted.range(), wanted.reconstruct());
        RangeLoader rows = openLoader(request.replacing, selection);
        if (request.subject instanceof Subject.OneRow row) {
            return follow(identify(row, request, selection, cancellation), query, selection, cancellation, listener);
        }
        ChangeList list = rows.load(selection, query, cancellation, listener);
        boolean hasOverwrite = query.view() == ViewKind.PAIRED && list.hasUncomparedOverwrite();
        return Listing.of(list, query.filter())
                .offering(hasOverwrite ? rows.guessKey(selection, cancellation) : List.of());
    }

    /** The result is kept, so that a new commit can't change a guess at the key. */
    private Followed identify(
            Subject.OneRow subject, Request request, RangeLoader.Selection selection, Cancellation cancellation) {
        List<String> userKey = request.query.key();
        if (followed == null
                || !followed.subject.equals(subject)
                || !followed.userKey.equals(userKey)
                || !selection.columns().fields().containsAll(followed.row.key().columns())) {
            RowKeyParser parser = new RowKeyParser(selection.columns());
            if (parser.namesColumn(subject.typed())) {
                followed = new Followed(
                        subject, userKey, RowLife.in(selection, parser.parseNamed(List.of(subject.typed()))), false);
                return followed;
            }
            List<Field> chosen = request.query.keyIn(selection.columns());
            List<Field> key = chosen.isEmpty() ? loader().orElseThrow().guessKey(selection, cancellation) : chosen;
            if (key.isEmpty()) {
                throw ErrorCode.ROW_KEY_UNKNOWN.exception();
            }
            RowKey values = subject.picked()
                    .map(row -> RowKey.of(row, key))
                    .orElseGet(() -> parser.parseValues(subject.typed(), key));
            followed = new Followed(subject, userKey, RowLife.in(selection, values), chosen.isEmpty());
        }
        return followed;
    }

    private Listing follow(
            Followed found,
            ChangeQuery wanted,
            RangeLoader.Selection selection,
            Cancellation cancellation,
            RangeLoader.Listener listener) {
        ChangeQuery query = found.row.query(wanted.key(), wanted.filter(), true);
        ChangeList list = loader().orElseThrow().load(selection, query, cancellation, listener);
        String key = found.row.key().inWords(Formatters.values());
        return Listing.of(list, query.filter())
                .about(
                        Text.of(found.guessed ? "row.title.guessed" : "row.title", key),
                        found.row.duplicateWarning(list, cancellation).stream().toList(),
                        Optional.empty());
    }

    private Listing compare(
            Subject.Diff subject, Request request, Cancellation cancellation, RangeLoader.Listener listener) {
        // Not by equals: asking again for the latest versions must look at the tables again.
        @SuppressWarnings("ReferenceEquality")
        boolean known = compared != null && compared.subject == subject;
        if (!known) {
            closeComparison();
            TableLog other = subject.other()
                    .map(table -> new TableLog(TableLocator.require(table.path())))
                    .orElse(log);
            compared = new Compared(
                    subject,
                    changes.newDiffLoader(new SnapshotPair(
                            log.snapshot(subject.older(), cancellation),
                            other.snapshot(subject.newer(), cancellation))));
        }
        DiffLoader diff = requireNonNull(compared).loader;
        Schema own = request.selection.timeline().allColumns();
        ChangeQuery wanted = request.query;
        ChangeFilter filter =
                wanted.filter().withIgnoredAs(namesOf(wanted.filter().ignored(), own));
        ChangeList list = diff.load(
                new ChangeQuery(ViewKind.NET, namesOf(wanted.key(), own), filter, wanted.sort(), false),
                cancellation,
                listener);
        return Listing.of(list, filter)
                .about(
                        diff.snapshots().inWords(),
                        diff.snapshots().columnDifferences(filter.ignored()),
                        Optional.of(diff.snapshots()));
    }

    private static List<String> namesOf(Collection<String> ids, Schema own) {
        return ids.stream()
                .flatMap(id -> own.withStoredId(id).stream())
                .map(SnapshotPair::idOf)
                .toList();
    }

    private RangeLoader openLoader(boolean mayDrop, RangeLoader.Selection selection) {
        RangeLoader known = loader.get();
        if (known != null && mayDrop && known.spareBytes(selection.range()) > CACHE_BYTES) {
            close();
        }
        return requireNonNull(loader.updateAndGet(open -> open != null ? open : changes.newLoader()));
    }

    private void closeComparison() {
        Optional.ofNullable(compared).ifPresent(open -> open.loader.close());
        compared = null;
    }

    /** Deletes what has been read. The reader can be used again. */
    @Override
    public void close() {
        closeComparison();
        followed = null;
        Optional.ofNullable(loader.getAndSet(null)).ifPresent(RangeLoader::close);
    }
}
