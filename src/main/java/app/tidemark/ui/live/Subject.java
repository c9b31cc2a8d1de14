package app.tidemark.ui.live;

import app.tidemark.model.BatchSummary;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Destination;
import app.tidemark.model.Lag;
import app.tidemark.model.Offset;
import app.tidemark.model.Schema;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import app.tidemark.model.Text;
import app.tidemark.source.SourceKind;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailListener;
import app.tidemark.stream.TailRequest;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.teach.code.Snippet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.Region;

/** What the Live screen tails: a Delta table, or another source. Used from the UI thread unless it says otherwise. */
interface Subject extends AutoCloseable {
    /** Changes whenever the subject has. */
    ObservableValue<?> state();

    /** The kind of source, unless it is a table. */
    Optional<SourceKind> kind();

    Schema columns();

    /** The ids of the columns that identify a row, as far as they are known. */
    List<String> key();

    /** A job that finds the earlier tails that can be resumed. */
    Function<Cancellation, List<? extends TailState<?>>> saved();

    /** A job that refuses a destination now which a tail would refuse later. */
    Consumer<Destination> targetCheck();

    /** For the background. */
    Tail open(Request request, TailListener listener, Cancellation cancellation);

    /** The entries of the menu of starts. */
    List<Start> starts();

    /** Refuses a start that there isn't, and pins one that would drift. */
    TailStart settle(TailStart wanted);

    String inWords(TailStart start, Destination destination);

    /** @param from where the tail began or would resume, which wins over the start */
    Snippet code(Optional<Offset> from, TailStart start, TailSettings settings, Destination destination);

    /** How much is waiting beyond a position, or {@link Lag#UNCOUNTED}. */
    long waiting(Offset position);

    /** An amount of that, such as "3 versions". */
    String counted(long count);

    /** The card that shows the next batches. It works until the subject is closed. */
    Region forecast(LiveModel model);

    /** Present while nothing can arrive until the feed is switched on, which this does. */
    Optional<Runnable> switchOn();

    /** What its feed can't show, or "". */
    String caveat();

    void delivered(BatchSummary batch);

    @Override
    void close();

    /** @param start absent to resume from the destination's checkpoint */
    record Request(Optional<TailStart> start, Destination destination, TailSettings settings) {
        <T> TailRequest<T> on(T source) {
            return new TailRequest<>(source, start, destination, settings, new TailRequest.Keeping.Managed());
        }
    }

    /** @param start absent to ask for one */
    record Start(String id, String label, Optional<TailStart> start) {
        static Start of(String id, String key, TailStart start) {
            return new Start(id, Text.of(key), Optional.of(start));
        }
    }
}
