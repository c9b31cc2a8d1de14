package app.tidemark.ui.live;

import app.tidemark.model.Destination;
import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.common.Ui;
import java.util.Optional;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** Fills the Live screen's notice with a tail's error, its destination, or an offer to resume it. */
record TailNotice(Desk context, Subject adapter, LiveModel model, Notice notice) {
    void update() {
        Optional<TailStatus> now = model.status().get();
        Optional<Problem> problem = model.refusal().get().or(() -> now.flatMap(TailStatus::problem));
        Destination destination = model.destination().get();
        if (problem.isPresent() && now.map(TailStatus::phase).equals(Optional.of(TailStatus.Phase.RETRYING))) {
            notice.say(
                    Notice.Tone.WARNING, Text.of("tail.retrying", problem.get().what()));
        } else if (problem.isPresent() && problem.get().offer().orElse(null) instanceof Problem.GoOn consent) {
            String label = Text.of(consent instanceof Problem.SkipGap ? "live.skipGap" : "live.acceptEdits");
            notice.say(
                    Notice.Tone.WARNING, problem.get().inFull(), Ui.button("go-on", label, () -> model.goOn(consent)));
        } else if (problem.isPresent()) {
            notice.say(problem.get());
        } else if (destination.writes()) {
            Node[] actions = destination.kind() == Destination.Kind.MIRROR
                            && adapter.kind().isEmpty()
                    ? new Node[] {Ui.button("verify", Text.of("live.verify"), Feather.CHECK, this::verify)}
                    : new Node[0];
            notice.say(Notice.Tone.INFO, Text.of("live.sending", destination.inWords()), actions);
        } else if (model.tail().isEmpty()
                && model.start().get().isPresent()
                && !model.saved().get().isEmpty()) {
            TailState<?> last = model.saved().get().get(0);
            String text = Text.of(
                    "live.canResume",
                    last.destination().inWords(),
                    last.position().inWords());
            notice.say(Notice.Tone.INFO, text, Ui.button("resume-saved", Text.of("live.resumeSaved"), () -> {
                model.chooseSaved(last);
                model.run();
            }));
        } else {
            notice.clear();
        }
    }

    private void verify() {
        Optional<Tail> running = model.tail();
        Optional<TailState<?>> next = model.next();
        StatePane content = StatePane.loading(Text.of("live.verifying"));
        content.setMinHeight(150);
        Lane runner = context.tasks().newLane();
        runner.start(
                cancellation -> {
                    TailState<?> state = next.orElseThrow(() -> Problem.of("problem.verify.partialVersion"));
                    return running.map(tail -> tail.verify(cancellation))
                            .orElseGet(() -> context.services().tails().verify(state, cancellation));
                },
                check -> content.showMessage(
                        check.isEqual() ? Feather.CHECK_CIRCLE : Feather.ALERT_TRIANGLE, check.inWords(), ""),
                content::showError);
        context.dialogs().tell(Text.of("live.verify"), content).setOnHidden(event -> runner.cancel());
    }
}
