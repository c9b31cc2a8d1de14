package app.tidemark.ui.connect;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.model.TailStart;
import app.tidemark.model.Text;
import app.tidemark.source.Link;
import app.tidemark.source.SourceKind;
import app.tidemark.source.Sources;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Ui;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Tests a source's connection as it is typed, and lists the feeds to choose from. */
final class SourceTrial extends ConnectionTester {
    private final Sources sources;

    private final SourceForm form;

    SourceTrial(Desk context, SourceKind kind, SourceForm form) {
        super(context, Text.of(kind.id() + ".list"), Text.of("action.cancel"), Text.of("source.test.text"));
        this.sources = context.services().sources();
        this.form = form;
        Ui.named(found, "connection-feeds").setAccessibleText(Text.of(kind.id() + ".list"));
        found.getSelectionModel()
                .selectedItemProperty()
                .subscribe(feed -> Optional.ofNullable(feed).ifPresent(form::choose));
        Listeners.onChange(this::reset, form.edits());
    }

    @Override
    void cancel() {
        reset();
    }

    @Override
    void start() {
        Function<Sources, Sources.Draft> typed = form.read();
        runner.start(
                cancellation -> test(typed.apply(sources), cancellation),
                count -> outcome.say(Notice.Tone.INFO, Text.of("source.works", count)),
                outcome::say);
    }

    /** The feeds are listed before the typed one is checked, so that the user can pick another if it is wrong. */
    private int test(Sources.Draft draft, Cancellation cancellation) {
        String contacting = Text.of("search.contacting", draft.connection().server());
        Lane.post(cancellation, () -> outcome.say(Notice.Tone.INFO, contacting));
        try (Link link = sources.tryOut(draft)) {
            List<String> feeds = listed(link, cancellation).stream()
                    .sorted(String.CASE_INSENSITIVE_ORDER)
                    .toList();
            Lane.post(cancellation, () -> found.getItems().setAll(feeds));
            if (!draft.connection().feed().isEmpty()) {
                link.source().describe(cancellation);
                link.locate(TailStart.NOW, cancellation);
            }
            return feeds.size();
        }
    }

    /** Credentials that can read one feed may not be allowed to list the others. */
    private static List<String> listed(Link link, Cancellation cancellation) {
        try {
            return link.source().feeds(cancellation);
        } catch (Problem problem) {
            if (link.connection().feed().isEmpty() || !problem.key().equals("problem.source.denied")) {
                throw problem;
            }
            return List.of(link.connection().feed());
        }
    }
}
