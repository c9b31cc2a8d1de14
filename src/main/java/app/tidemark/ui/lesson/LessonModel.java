package app.tidemark.ui.lesson;

import app.tidemark.model.Language;
import app.tidemark.model.Problem;
import app.tidemark.model.Timeline;
import app.tidemark.teach.lesson.Examiner;
import app.tidemark.teach.lesson.Lesson;
import app.tidemark.teach.lesson.LessonFile;
import app.tidemark.teach.lesson.Look;
import app.tidemark.teach.lesson.Outcome;
import app.tidemark.teach.lesson.Rehearsal;
import app.tidemark.teach.lesson.Script;
import app.tidemark.teach.lesson.Step;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.ScreenTarget;
import app.tidemark.ui.common.Services;
import app.tidemark.ui.table.TablePane;
import app.tidemark.ui.table.TableTab;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;

/** The view model of the lesson panel: the open lesson, the current step and the results so far. */
public final class LessonModel implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(80);

    private final Desk context;
    private final Classroom host;
    private final Lane runner;
    private final Lane examining;
    private final BooleanProperty open = new SimpleBooleanProperty();
    private final ReadOnlyObjectWrapper<Optional<Page>> page = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Problem>> refusal = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final List<Result> results = new ArrayList<>();
    private Runnable stopTicking = () -> {};
    private Optional<Attempt> attempt = Optional.empty();
    private boolean pointed;
    private int starts;

    enum Phase {
        PREPARING,
        WAITING,
        RUNNING,
        DONE
    }

    /** @param byLearner whether the learner did the step, and perhaps in another way */
    record Result(Outcome outcome, boolean byLearner, List<String> differences) {}

    /** What the panel shows. */
    record Page(
            Lesson lesson,
            int index,
            Phase phase,
            String statement,
            Optional<Result> result,
            Optional<Problem> problem) {
        Step step() {
            return lesson.steps().get(index);
        }

        boolean isLast() {
            return index == lesson.steps().size() - 1;
        }

        Page in(Phase next, Optional<Problem> newProblem) {
            return new Page(lesson, index, next, statement, result, newProblem);
        }
    }

    public LessonModel(Desk context, Classroom host) {
        this.context = context;
        this.host = host;
        runner = context.tasks().newLane();
        examining = context.tasks().newLane();
        Listeners.onChange(this::leave, open);
    }

    /** Whether the panel is shown. */
    public BooleanProperty open() {
        return open;
    }

    public boolean isUnderWay() {
        return page.get().isPresent();
    }

    /** Empty while the lessons are listed. */
    ReadOnlyObjectProperty<Optional<Page>> page() {
        return page.getReadOnlyProperty();
    }

    /** Why the last lesson could not start. */
    ReadOnlyObjectProperty<Optional<Problem>> refusal() {
        return refusal.getReadOnlyProperty();
    }

    /** Opens a lesson from a file. */
    public void start(Path file) {
        open.set(true);
        leave();
        Language language = Language.current();
        runner.start(cancellation -> LessonFile.read(file, language), this::start, this::refuse);
    }

    /** Rebuilds the playground only after checking that no statement of the lesson reaches outside it. */
    void start(Lesson lesson) {
        leave();
        int start = starts;
        page.set(Optional.of(new Page(lesson, 0, Phase.PREPARING, "", Optional.empty(), Optional.empty())));
        Rehearsal setup = new Rehearsal(context.services().playground(), lesson);
        runner.start(
                cancellation -> {
                    setup.check(cancellation);
                    return lesson;
                },
                checked -> host.rebuild(
                        setup::setUp,
                        () -> {
                            if (start == starts) {
                                stopTicking = context.tasks().every(TICK, this::tick);
                                turnTo(0);
                            }
                        },
                        problem -> {
                            if (start == starts) {
                                refuse(problem);
                            }
                        }),
                this::refuse);
    }

    private void refuse(Problem problem) {
        leave();
        refusal.set(Optional.of(problem));
    }

    /** Returns to the list of lessons. The playground stays as the lesson left it. */
    void leave() {
        starts++;
        stopTicking.run();
        runner.cancel();
        examining.cancel();
        attempt = Optional.empty();
        results.clear();
        host.playground().ifPresent(pane -> pane.outline(Optional.empty()));
        refusal.set(Optional.empty());
        page.set(Optional.empty());
    }

    /** Shows a completed step, or the first step that is not done. Going back undoes nothing. */
    void turnTo(int index) {
        Lesson lesson = page.get().orElseThrow().lesson();
        Optional<Result> result = results.stream().skip(index).findFirst();
        pointed = false;
        Phase phase = result.isPresent() ? Phase.DONE : Phase.WAITING;
        String statement = lesson.steps().get(index).sql().map(Script::text).orElse("");
        page.set(Optional.of(new Page(lesson, index, phase, statement, result, Optional.empty())));
        host.showPlayground();
        tick();
    }

    void run() {
        host.showPlayground();
        attempt.ifPresent(Attempt::run);
        page.set(page.get().map(now -> now.in(Phase.RUNNING, Optional.empty())));
        tick();
    }

    private void tick() {
        Optional<TablePane> pane = host.playground();
        if (pane.isEmpty() || page.get().isEmpty() || examining.busy().get()) {
            return;
        }
        if (!pointed) {
            point(pane.get(), page.get().get());
        }
        Page now = page.get().get();
        if (now.result().isEmpty()) {
            Attempt current = attempt.orElseGet(() -> begin(pane.get(), now));
            attempt = Optional.of(current);
            Optional<Outcome> outcome = current.poll(pane.get());
            outcome.ifPresent(done -> examine(pane.get(), now, done, now.step().hasAction() && !current.isRunning()));
            if (outcome.isEmpty() && now.phase() == Phase.RUNNING && !current.isRunning()) {
                page.set(page.get().map(later -> later.in(Phase.WAITING, later.problem())));
            }
        }
    }

    private Attempt begin(TablePane pane, Page now) {
        Consumer<Problem> failed =
                problem -> page.set(page.get().map(later -> later.in(Phase.WAITING, Optional.of(problem))));
        return new Attempt(
                context, host, now, runner, pane.table().now().latest().version(), failed);
    }

    private void point(TablePane pane, Page now) {
        pointed = true;
        Step step = now.step();
        Timeline timeline = pane.table().now();
        String statement = step.sql().map(script -> script.at(timeline)).orElse("");
        page.set(Optional.of(new Page(now.lesson(), now.index(), now.phase(), statement, now.result(), now.problem())));
        // The versions of a step belong to a table that a later step may have replaced.
        boolean replaced = now.lesson().steps().subList(0, results.size()).stream()
                .skip(now.index() + 1L)
                .anyMatch(Step::anew);
        Look look = step.look();
        context.display().code().set(look.code());
        TableTab tab = tabOf(look.screen());
        pane.showTab(tab);
        // A step has no versions to show until it is done.
        now.result().filter(result -> !replaced).ifPresent(result -> {
            long latest = Math.min(result.outcome().version(), timeline.latest().version());
            pane.showTarget(tab, new ScreenTarget(look.versionsUpTo(latest), look.view(), look.file(), look.find()));
        });
        pane.outline(look.point()
                .map(control -> control.name().toLowerCase(Locale.ROOT).replace('_', '-')));
        if (step.isQuery() && now.result().isPresent()) {
            pane.sql().edit(statement);
        }
    }

    private static TableTab tabOf(Look.Screen screen) {
        return switch (screen) {
            case CHANGES -> TableTab.CHANGES;
            case LIVE -> TableTab.LIVE;
            case DATA -> TableTab.DATA;
            case FILES -> TableTab.FILES;
            case SQL -> TableTab.SQL;
        };
    }

    private void examine(TablePane pane, Page now, Outcome outcome, boolean byLearner) {
        Services services = context.services();
        page.set(Optional.of(now.in(Phase.RUNNING, Optional.empty())));
        Consumer<List<String>> done = differences -> {
            attempt = Optional.empty();
            results.add(new Result(outcome, byLearner, differences));
            turnTo(now.index());
        };
        examining.start(
                cancellation -> new Examiner(services.playground(), services.changes(), services.tails())
                        .differences(now.step(), outcome, pane.table().log(), cancellation),
                done,
                problem -> done.accept(List.of(problem.what())));
    }

    @Override
    public void close() {
        leave();
    }
}
