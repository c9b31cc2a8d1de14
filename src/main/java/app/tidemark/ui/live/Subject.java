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

/** Adapts a Delta table or another source to the Live screen. Methods run on the UI thread unless noted. */
interface Subject extends AutoCloseable {
    /** Changes whenever the table or source has changed. */
    ObservableValue<?> state();

    /** The kind of source, unless it is a table. */
    Optional<SourceKind> kind();

    Schema columns();

    /** The ids of the columns that identify a row, as far as they are known. */
    List<String> key();

    /** Returns a background task that finds the earlier tails that can be resumed. */
    Function<Cancellation, List<? extends TailState<?>>> saved();

    /** Returns a background task that rejects a destination if a tail would reject it later. */
    Consumer<Destination> targetCheck();

    /** Call this on a background thread. */
    Tail open(Request request, TailListener listener, Cancellation cancellation);

    /** The entries of the "From" menu. */
    List<Start> starts();

    /** Rejects a start that does not exist, and resolves a relative one to a fixed position. */
    TailStart settle(TailStart wanted);

    String inWords(TailStart start, Destination destination);

    /** @param from where the tail began or would resume, which takes precedence over the start */
    Snippet code(Optional<Offset> from, TailStart start, TailSettings settings, Destination destination);

    /** The size of the backlog after a position, or {@link Lag#UNCOUNTED}. */
    long waiting(Offset position);

    /** Formats the size of a backlog, such as "3 versions". */
    String counted(long count);

    /** Creates the card that shows the upcoming batches. It updates until this adapter is closed. */
    Region forecast(LiveModel model);

    /** The action that enables the change data feed, present only while the feed is off. */
    Optional<Runnable> switchOn();

    /** A note on what the feed can't show, or "". */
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
