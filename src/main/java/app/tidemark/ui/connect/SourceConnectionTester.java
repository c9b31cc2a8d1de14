package app.tidemark.ui.connect;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.source.OpenSource;
import app.tidemark.source.SourceKind;
import app.tidemark.source.SourceRegistry;
import app.tidemark.tail.TailStart;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Tests a source's connection as it is typed, and lists the feeds to choose from. */
final class SourceConnectionTester extends ConnectionTester {
    private final SourceRegistry sources;

    private final SourceForm form;

    SourceConnectionTester(UiContext context, SourceKind kind, SourceForm form) {
        super(context, Text.of(kind.id() + ".list"), Text.of("action.cancel"), Text.of("source.test.text"));
        this.sources = context.services().sources();
        this.form = form;
        Nodes.withId(found, "connection-feeds").setAccessibleText(Text.of(kind.id() + ".list"));
        found.getSelectionModel()
                .selectedItemProperty()
                .subscribe(feed -> Optional.ofNullable(feed).ifPresent(form::setFeed));
        Listeners.onChange(this::reset, form.edits());
    }

    @Override
    void cancel() {
        reset();
    }

    @Override
    void start() {
        Function<SourceRegistry, SourceRegistry.Draft> typed = form.read();
        runner.start(
                cancellation -> test(typed.apply(sources), cancellation),
                count -> outcome.showInfo(Text.of("source.works", count)),
                outcome::show);
    }

    /** The feeds are listed before the typed one is checked, so that the user can pick another if it is wrong. */
    private int test(SourceRegistry.Draft draft, Cancellation cancellation) {
        String contacting = Text.of("search.contacting", draft.connection().server());
        LatestTaskRunner.post(cancellation, () -> outcome.showInfo(contacting));
        try (OpenSource openSource = sources.openDraft(draft)) {
            List<String> feeds = listFeeds(openSource, cancellation).stream()
                    .sorted(String.CASE_INSENSITIVE_ORDER)
                    .toList();
            LatestTaskRunner.post(cancellation, () -> found.getItems().setAll(feeds));
            if (!draft.connection().feed().isEmpty()) {
                openSource.source().describe(cancellation);
                openSource.locate(TailStart.NOW, cancellation);
            }
            return feeds.size();
        }
    }

    /** Credentials that can read one feed may not be allowed to list the others. */
    private static List<String> listFeeds(OpenSource openSource, Cancellation cancellation) {
        try {
            return openSource.source().feeds(cancellation);
        } catch (TidemarkException problem) {
            if (openSource.connection().feed().isEmpty() || !problem.is(ErrorCode.SOURCE_DENIED)) {
                throw problem;
            }
            return List.of(openSource.connection().feed());
        }
    }
}
