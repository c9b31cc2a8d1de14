package app.tidemark.cli;

import app.tidemark.changes.export.Format;
import app.tidemark.changes.export.LineWriter;
import app.tidemark.model.BatchSummary;
import app.tidemark.model.Destination;
import app.tidemark.model.Line;
import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.model.ViewKind;
import app.tidemark.stream.TailListener;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.SubBatch;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Prints a tail's rows, or one line for each batch if the rows go to a sink. */
final class TailPrinter implements TailListener {
    private final Terminal terminal;
    private final Format format;
    private final Destination destination;
    private final BlockingQueue<Optional<Problem>> halts = new LinkedBlockingQueue<>();
    private @Nullable LineWriter writer;
    private volatile boolean skipped;

    TailPrinter(Terminal terminal, Format format, Destination destination) {
        this.terminal = terminal;
        this.format = format;
        this.destination = destination;
    }

    /** Waits for the tail to halt or stop. Returns the problem, or empty for a normal stop. */
    Optional<Problem> awaitHalt() throws InterruptedException {
        return halts.take();
    }

    boolean skippedVersions() {
        return skipped;
    }

    @Override
    public void batch(Batch batch, BatchSummary summary) {
        boolean narrate = destination.writes()
                || format == Format.TABLE
                || summary.subBatches().limit() > 0;
        if (narrate) {
            terminal.say(Text.of("batch.title", batch.id()) + ": " + summary.inWords());
        }
        if (!summary.subBatches().choice().isEmpty()) {
            terminal.say(summary.subBatches().choice());
        }
        if (destination.writes() || batch.blocks().isEmpty()) {
            return;
        }
        LineWriter out = writer == null
                ? new LineWriter(
                        format, new LineWriter.Shape(ViewKind.RAW, batch.columns(), true, false), terminal.out())
                : writer;
        writer = out;
        out.changeColumns(batch.columns());
        SubBatch.cut(batch, summary.subBatches().limit(), part -> {
            if (format == Format.TABLE && summary.subBatches().count() > 1) {
                terminal.say(Text.of(
                        "subBatch.heading",
                        part.index() + 1,
                        summary.subBatches().count(),
                        part.rows()));
            }
            batch.forEachRow(part, row -> out.write(row.decode()));
            out.flush();
        });
    }

    @Override
    public void gap(Line.Skipped gap) {
        skipped = true;
        terminal.say(gap.inWords());
    }

    @Override
    public void note(String text) {
        terminal.say(text);
    }

    @Override
    public void status(TailStatus status) {
        switch (status.phase()) {
            case HALTED, STOPPED -> halts.add(status.problem());
            case RETRYING ->
                terminal.say(
                        Text.of("tail.retrying", status.problem().orElseThrow().what()));
            case STARTING, RUNNING, PAUSED -> {
                // The batches show these phases, so nothing is printed.
            }
        }
    }
}
