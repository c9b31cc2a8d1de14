package app.tidemark.ui.lesson;

import app.tidemark.model.BatchSummary;
import app.tidemark.model.Problem;
import app.tidemark.model.Schema;
import app.tidemark.model.VersionRange;
import app.tidemark.teach.lesson.Claim;
import app.tidemark.teach.lesson.Outcome;
import app.tidemark.teach.lesson.Rehearsal;
import app.tidemark.teach.lesson.Step;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.LoadState;
import app.tidemark.ui.live.TailRemote;
import app.tidemark.ui.sql.SqlModel;
import app.tidemark.ui.table.TablePane;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one lesson step: prepares the screen, performs the step or sees the learner do it, and gives the outcome. */
final class Attempt {
    private final Desk context;
    private final Classroom host;
    private final Rehearsal setup;
    private final Step step;
    private final Lane runner;
    private final Consumer<Problem> failed;
    private final long since;

    private @Nullable TablePane prepared;
    private List<BatchSummary> earlier = List.of();
    private Optional<LoadState<SqlModel.Result>> lastQuery = Optional.empty();
    private boolean wanted;
    private boolean pressed;
    /** The table's version after the step's statement has run. */
    private OptionalLong written = OptionalLong.empty();

    private Optional<Problem> failure = Optional.empty();

    /** @param since the table's version before the step */
    Attempt(Desk context, Classroom host, LessonModel.Page page, Lane runner, long since, Consumer<Problem> failed) {
        this.context = context;
        this.host = host;
        setup = new Rehearsal(context.services().playground(), page.lesson());
        step = page.step();
        this.runner = runner;
        this.since = since;
        this.failed = failed;
    }

    void run() {
        wanted = true;
    }

    /** Whether the lesson is doing the step, rather than the learner. */
    boolean isRunning() {
        return wanted || pressed;
    }

    /** Advances the step as far as possible, and returns its outcome once it is done. */
    Optional<Outcome> poll(TablePane pane) {
        if (!pane.equals(prepared) && !prepare(pane)) {
            return Optional.empty();
        }
        if (wanted) {
            wanted = false;
            pressed = true;
            press(pane);
        }
        long latest = pane.table().now().latest().version();
        List<BatchSummary> batches = pane.tail().map(TailRemote::batches).orElse(List.of()).stream()
                .filter(batch -> !earlier.contains(batch))
                .toList();
        if (step.live().isPresent()) {
            TailRemote tail = pane.live();
            tail.problem().filter(problem -> pressed).ifPresent(this::fail);
            return Optional.of(new Outcome(latest, OptionalLong.empty(), Optional.empty(), batches))
                    .filter(outcome -> tail.problem().isEmpty()
                            && tail.isDone(step.live().get().action(), !batches.isEmpty(), pressed));
        }
        if (step.isQuery()) {
            return queried(pane);
        }
        boolean done = !step.hasAction()
                || (pressed
                        ? written.isPresent() && written.getAsLong() <= latest
                        : pane.table().now().commits(new VersionRange(since + 1, Long.MAX_VALUE - 1)).stream()
                                .anyMatch(step::isDoneBy));
        return done && pane.tail().map(TailRemote::isSettled).orElse(true)
                ? Optional.of(new Outcome(latest, OptionalLong.empty(), failure, batches))
                : Optional.empty();
    }

    private boolean prepare(TablePane pane) {
        Schema schema = pane.table().now().table().schema();
        if (step.live().isPresent()
                && !pane.live()
                        .prepare(
                                step.live().get(),
                                kind -> context.services().playground().destination(kind, schema))) {
            return false;
        }
        if (step.isQuery()) {
            pane.sql().edit(statement(pane));
            lastQuery = Optional.of(pane.sql().model().state().get());
        }
        earlier = pane.tail().map(TailRemote::batches).orElse(List.of());
        prepared = pane;
        return true;
    }

    private String statement(TablePane pane) {
        return step.sql().orElseThrow().at(pane.table().now());
    }

    private void press(TablePane pane) {
        if (step.live().isPresent()) {
            pane.live().press(step.live().get().action());
        } else if (step.isQuery()) {
            pane.sql().edit(statement(pane));
            pane.sql().run();
            lastQuery = Optional.of(pane.sql().model().state().get());
        } else if (step.anew()) {
            host.rebuild(
                    cancellation -> setup.startAnew(step.sql().orElseThrow(), cancellation),
                    () -> written = OptionalLong.of(0),
                    this::fail);
        } else {
            String script = statement(pane);
            runner.start(
                    cancellation -> {
                        context.services().playground().run(script, cancellation);
                        return pane.table().log().refresh().latest().version();
                    },
                    version -> {
                        written = OptionalLong.of(version);
                        pane.table().refresh();
                    },
                    problem -> {
                        if (step.claims().containsKey(Claim.FAILS)) {
                            failure = Optional.of(problem);
                            written = OptionalLong.of(0);
                        } else {
                            fail(problem);
                        }
                    });
        }
    }

    private Optional<Outcome> queried(TablePane pane) {
        LoadState<SqlModel.Result> state = pane.sql().model().state().get();
        long latest = pane.table().now().latest().version();
        boolean seen = lastQuery.equals(Optional.of(state));
        lastQuery = Optional.of(state);
        if (seen || state.isLoading()) {
            return Optional.empty();
        }
        boolean own = isOwn(pane.sql().model().lastScript(), pane);
        if (own && state instanceof LoadState.Loaded<SqlModel.Result> loaded) {
            long rows = loaded.value().list().rows();
            return Optional.of(new Outcome(latest, OptionalLong.of(rows), Optional.empty(), List.of()));
        }
        if (own && state instanceof LoadState.Failed<?> refused && step.claims().containsKey(Claim.FAILS)) {
            return Optional.of(new Outcome(latest, OptionalLong.empty(), Optional.of(refused.problem()), List.of()));
        }
        // The SQL tab shows the error.
        pressed = false;
        return Optional.empty();
    }

    private boolean isOwn(String script, TablePane pane) {
        return script.replaceAll("[\\s;]", "").equalsIgnoreCase(statement(pane).replaceAll("[\\s;]", ""));
    }

    private void fail(Problem problem) {
        pressed = false;
        failed.accept(problem);
    }
}
