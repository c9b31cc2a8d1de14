package app.tidemark.ui.live;

import app.tidemark.model.BatchSummary;
import app.tidemark.model.Bookmark;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Destination;
import app.tidemark.model.Lag;
import app.tidemark.model.Offset;
import app.tidemark.model.Position;
import app.tidemark.model.Problem;
import app.tidemark.model.Schema;
import app.tidemark.model.SourceColumn;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import app.tidemark.model.Text;
import app.tidemark.source.Link;
import app.tidemark.source.Recipe;
import app.tidemark.source.Source;
import app.tidemark.source.SourceKind;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailListener;
import app.tidemark.stream.Tails;
import app.tidemark.stream.batch.ColumnPlan;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.teach.code.Snippet;
import app.tidemark.teach.code.SourceCode;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.Region;

/** Adapts a source other than Delta to the Live screen. It counts the backlog over a connection that no tail uses. */
final class SourceSubject implements Subject {
    /** Each count is a query on the user's server. */
    private static final Duration RECOUNT = Duration.ofSeconds(3);

    private final Desk context;
    private final Tails tails;
    private final Link link;
    private final Source.Outline outline;
    private final Lane counting;
    private final ObjectProperty<Known> known;
    private Runnable stopCounting = () -> {};

    /** @param columns the columns that a tail has seen so far */
    private record Known(List<SourceColumn> columns, long waiting, Optional<Problem> problem) {}

    SourceSubject(Desk context, Link link, Source.Outline outline) {
        this.context = context;
        this.tails = context.services().tails();
        this.link = link;
        this.outline = outline;
        counting = context.tasks().newLane();
        known = new SimpleObjectProperty<>(
                new Known(ColumnPlan.named(outline.columns()), Lag.UNCOUNTED, Optional.empty()));
    }

    @Override
    public ObservableValue<?> state() {
        return known;
    }

    @Override
    public Optional<SourceKind> kind() {
        return Optional.of(link.kind());
    }

    @Override
    public Schema columns() {
        return SourceColumn.schemaOf(known.get().columns());
    }

    @Override
    public List<String> key() {
        return outline.key();
    }

    @Override
    public Function<Cancellation, List<? extends TailState<?>>> saved() {
        return cancellation -> tails.saved(link.connection(), outline);
    }

    @Override
    public Consumer<Destination> targetCheck() {
        return destination -> tails.checkTarget("", tails.saved(link.connection(), outline), destination);
    }

    @Override
    public Tail open(Request request, TailListener listener, Cancellation cancellation) {
        Link own = context.services().sources().open(link.connection(), Optional.empty());
        return tails.open(request.on(own), listener, cancellation);
    }

    @Override
    public List<Start> starts() {
        Start now = Start.of("start-now", "live.from.now", TailStart.NOW);
        return link.kind().hasPast(link.connection())
                ? List.of(
                        now,
                        Start.of("start-earliest", "live.from.oldest", new TailStart.At(Position.EARLIEST)),
                        new Start("start-at", Text.of("live.from.time"), Optional.empty()))
                : List.of(now);
    }

    @Override
    public TailStart settle(TailStart wanted) {
        placeOf(wanted);
        return wanted;
    }

    private Position placeOf(TailStart start) {
        return Link.placeOf(start, link.connection(), link.kind());
    }

    @Override
    public String inWords(TailStart start, Destination destination) {
        return placeOf(start) instanceof Position.Time time
                ? Words.time(time.start())
                : Text.of(start.equals(TailStart.NOW) ? "live.from.now.short" : "live.from.oldest.short");
    }

    @Override
    public Snippet code(Optional<Offset> from, TailStart start, TailSettings settings, Destination destination) {
        Recipe.Wanted wanted = new Recipe.Wanted(
                outline.name(),
                placeOf(start),
                from.map(at -> ((Bookmark) at).position()),
                settings.maxFiles(),
                known.get().columns());
        return new SourceCode(link.kind().recipe(link.connection(), wanted), columns(), settings, destination);
    }

    @Override
    public long waiting(Offset position) {
        return known.get().waiting();
    }

    @Override
    public String counted(long count) {
        String words = link.connection().counted(count);
        return count == Source.MOST_COUNTED ? Text.of("live.atLeast", words) : words;
    }

    @Override
    public Region forecast(LiveModel model) {
        BacklogCard card = new BacklogCard(link.connection());
        Listeners.watch(() -> card.show(known.get().waiting(), known.get().problem(), model), known, model.settings());
        model.watch(() -> counting.whenIdle(() -> count(model)));
        stopCounting = context.tasks().every(RECOUNT, () -> {
            // Don't retry after a refusal: the server would refuse again, and might lock the account.
            if (card.getScene() != null
                    && known.get().problem().map(Problem::isOutage).orElse(true)) {
                counting.whenIdle(() -> count(model));
            }
        });
        return card;
    }

    private void count(LiveModel model) {
        Optional<Bookmark> at = model.next().map(state -> (Bookmark) state.position());
        TailStart start = model.startOrNow();
        at.ifPresent(this::learn);
        counting.start(
                cancellation -> at.isEmpty() && start.equals(TailStart.NOW) ? 0 : countFrom(at, start, cancellation),
                waiting -> update(new Known(known.get().columns(), waiting, Optional.empty())),
                problem -> update(new Known(known.get().columns(), Lag.UNCOUNTED, Optional.of(problem))));
    }

    private long countFrom(Optional<Bookmark> at, TailStart start, Cancellation cancellation) {
        String position = at.map(Bookmark::position).orElseGet(() -> link.locate(start, cancellation));
        return link.source().waiting(position, cancellation).orElse(Lag.UNCOUNTED);
    }

    private void learn(Bookmark at) {
        if (at.version() > 0) {
            update(new Known(at.columns(), known.get().waiting(), known.get().problem()));
        }
    }

    private void update(Known now) {
        if (!now.equals(known.get())) {
            known.set(now);
        }
    }

    @Override
    public Optional<Runnable> switchOn() {
        return Optional.empty();
    }

    @Override
    public String caveat() {
        return link.kind().caveat(link.connection());
    }

    @Override
    public void delivered(BatchSummary batch) {
        update(new Known(((Bookmark) batch.to()).columns(), batch.lag().count(), Optional.empty()));
    }

    @Override
    public void close() {
        stopCounting.run();
        counting.cancel();
    }
}
