package app.tidemark.ui.live;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.Destination;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import app.tidemark.ui.control.StatePane;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import java.util.Optional;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** Fills the Live screen's notice with a tail's error, its destination, or an offer to resume it. */
record TailNotice(UiContext context, LiveSourceAdapter adapter, LiveModel model, NoticeBar notice) {
    void update() {
        Optional<TailStatus> now = model.status().get();
        Optional<TidemarkException> problem = model.startError().get().or(() -> now.flatMap(TailStatus::problem));
        Destination destination = model.destination().get();
        if (problem.isPresent() && now.map(TailStatus::phase).equals(Optional.of(TailStatus.Phase.RETRYING))) {
            notice.showWarning(Text.of("tail.retrying", problem.get().summary()));
        } else if (problem.isPresent()
                && problem.get().remedy().orElse(null) instanceof TidemarkException.ResumeTail consent) {
            String label = Text.of(consent instanceof TidemarkException.SkipGap ? "live.skipGap" : "live.acceptEdits");
            notice.showWarning(
                    problem.get().fullMessage(), Nodes.button("go-on", label, () -> model.resumeWith(consent)));
        } else if (problem.isPresent()) {
            notice.show(problem.get());
        } else if (destination.writes()) {
            Node[] actions = destination.kind() == Destination.Kind.MIRROR
                            && adapter.kind().isEmpty()
                    ? new Node[] {Nodes.button("verify", Text.of("live.verify"), Feather.CHECK, this::verify)}
                    : new Node[0];
            notice.showInfo(Text.of("live.sending", destination.inWords()), actions);
        } else if (model.tail().isEmpty()
                && model.start().get().isPresent()
                && !model.savedTails().get().isEmpty()) {
            TailState<?> last = model.savedTails().get().get(0);
            String target = last.destination().inWords();
            String text = Text.of("live.canResume", target, last.position().inWords());
            notice.showInfo(text, Nodes.button("resume-saved", Text.of("live.resumeSaved"), () -> {
                model.chooseSaved(last);
                model.run();
            }));
        } else {
            notice.clear();
        }
    }

    private void verify() {
        Optional<Tail> running = model.tail();
        Optional<TailState<?>> next = model.nextState();
        StatePane content = StatePane.loading(Text.of("live.verifying"));
        content.setMinHeight(150);
        LatestTaskRunner runner = context.tasks().newRunner();
        runner.start(
                cancellation -> {
                    TailState<?> state = next.orElseThrow(() -> ErrorCode.VERIFY_PARTIAL_VERSION.exception());
                    return running.map(tail -> tail.verify(cancellation))
                            .orElseGet(() -> context.services().tails().verify(state, cancellation));
                },
                check -> content.showMessage(
                        check.isEqual() ? Feather.CHECK_CIRCLE : Feather.ALERT_TRIANGLE, check.inWords(), ""),
                content::showError);
        context.dialogs().show(Text.of("live.verify"), content).setOnHidden(event -> runner.cancel());
    }
}
