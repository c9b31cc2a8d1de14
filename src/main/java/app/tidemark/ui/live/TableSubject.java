package app.tidemark.ui.live;

import app.tidemark.model.BatchSummary;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Destination;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Lag;
import app.tidemark.model.Offset;
import app.tidemark.model.Position;
import app.tidemark.model.Problem;
import app.tidemark.model.Schema;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import app.tidemark.model.Text;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.source.SourceKind;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailListener;
import app.tidemark.stream.Tails;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.teach.code.Snippet;
import app.tidemark.teach.code.StreamCode;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.TableModel;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.Region;

/** Adapts a Delta table to the Live screen. */
final class TableSubject implements Subject {
    private final Desk context;
    private final Tails tails;
    private final TableModel table;
    private final Runnable switchFeedOn;
    private Optional<ForecastCard> forecast = Optional.empty();

    TableSubject(Desk context, TableModel table, Runnable switchFeedOn) {
        this.context = context;
        this.tails = context.services().tails();
        this.table = table;
        this.switchFeedOn = switchFeedOn;
    }

    @Override
    public ObservableValue<?> state() {
        return table.timeline();
    }

    @Override
    public Optional<SourceKind> kind() {
        return Optional.empty();
    }

    @Override
    public Schema columns() {
        return table.now().table().schema();
    }

    @Override
    public List<String> key() {
        return table.key().get();
    }

    @Override
    public Function<Cancellation, List<? extends TailState<?>>> saved() {
        Timeline timeline = table.now();
        return cancellation -> tails.saved(timeline);
    }

    @Override
    public Consumer<Destination> targetCheck() {
        Timeline timeline = table.now();
        return destination -> tails.checkTarget(timeline.location().toString(), tails.saved(timeline), destination);
    }

    @Override
    public Tail open(Request request, TailListener listener, Cancellation cancellation) {
        return tails.open(request.on(table.log()), listener);
    }

    @Override
    public List<Start> starts() {
        return List.of(
                Start.of("start-now", "live.from.now", TailStart.NOW),
                Start.of("start-snapshot", "live.from.snapshot", TailStart.SNAPSHOT),
                Start.of("start-earliest", "live.from.earliest", new TailStart.At(Position.EARLIEST)),
                new Start("start-at", Text.of("live.from.other"), Optional.empty()));
    }

    @Override
    public TailStart settle(TailStart wanted) {
        return wanted instanceof TailStart.At
                ? new TailStart.At(new Position.Version(Tails.firstOffset(table.now(), wanted, Destination.SCREEN)
                        .version()))
                : wanted;
    }

    @Override
    public String inWords(TailStart start, Destination destination) {
        boolean fromZero = start.equals(new TailStart.At(new Position.Version(0)));
        if (start instanceof TailStart.Snapshot || (destination.kind() == Destination.Kind.MIRROR && !fromZero)) {
            return Text.of("live.from.snapshot.short");
        }
        return start instanceof TailStart.At at && at.position() instanceof Position.Version version
                ? VersionRange.of(version.number()).inWords()
                : Text.of("live.from.now.short");
    }

    @Override
    public Snippet code(Optional<Offset> from, TailStart start, TailSettings settings, Destination destination) {
        FeedOffset offset = from.map(FeedOffset.class::cast).orElseGet(() -> first(start, destination));
        return new StreamCode(table.now(), offset, settings, destination);
    }

    private FeedOffset first(TailStart start, Destination destination) {
        try {
            return Tails.firstOffset(table.now(), start, destination);
        } catch (Problem missingVersion) {
            // The table was replaced by one without that version. Pressing Start reports the error.
            return FeedOffset.before(table.now().latest().version() + 1);
        }
    }

    @Override
    public long waiting(Offset position) {
        return Lag.of(table.now(), (FeedOffset) position, Instant.now()).count();
    }

    @Override
    public String counted(long count) {
        return Text.of("live.versions", count);
    }

    @Override
    public Region forecast(LiveModel model) {
        forecast = Optional.of(new ForecastCard(context, table, model));
        return forecast.get();
    }

    @Override
    public Optional<Runnable> switchOn() {
        return Optional.of(switchFeedOn).filter(action -> !table.now().table().feedOn());
    }

    @Override
    public String caveat() {
        return "";
    }

    @Override
    public void delivered(BatchSummary batch) {
        table.refresh();
    }

    @Override
    public void close() {
        forecast.ifPresent(ForecastCard::close);
    }
}
