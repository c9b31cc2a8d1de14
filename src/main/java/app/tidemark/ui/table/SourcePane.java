package app.tidemark.ui.table;

import app.tidemark.i18n.Text;
import app.tidemark.source.OpenSource;
import app.tidemark.source.Source;
import app.tidemark.tail.SourceConnection;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.StatePane;
import app.tidemark.ui.live.LiveView;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import java.util.Optional;
import javafx.scene.control.Button;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One open source other than Delta. Live is its only screen. */
public final class SourcePane extends ContentPane {
    private final SourceConnection connection;
    private final Runnable edit;
    private final Runnable leave;
    private final LatestTaskRunner runner;
    private volatile @Nullable OpenSource opened;
    private Optional<LiveView> live = Optional.empty();

    private record Connected(OpenSource openSource, Source.FeedInfo feedInfo) {}

    /** @param edit opens the source's connection settings */
    public SourcePane(UiContext context, SourceConnection connection, Runnable edit, Runnable leave) {
        super(context, connection.name());
        this.connection = connection;
        this.edit = edit;
        this.leave = leave;
        runner = context.tasks().newRunner();

        subtitle.setText(connection.server() + " · " + connection.feed());
        Button editButton = Nodes.button("edit-source", Text.of("source.edit"), Feather.SETTINGS, edit);
        Nodes.add(this, header(editButton), body);
        connect();
    }

    private void connect() {
        code.setVisible(false);
        Button cancel = StatePane.cancelButton("cancel-table", leave);
        body.showLoading(Text.of("search.contacting", connection.server()), "", cancel);
        runner.start(
                cancellation -> {
                    OpenSource openSource = context.services().sources().open(connection, Optional.empty());
                    Optional.ofNullable(opened).ifPresent(OpenSource::close);
                    opened = openSource;
                    return new Connected(openSource, openSource.source().describe(cancellation));
                },
                connected -> {
                    LiveView view = new LiveView(context, connected.openSource(), connected.feedInfo());
                    live = Optional.of(view);
                    status().bind(view.status());
                    code.setVisible(true);
                    body.showContent(view);
                },
                problem -> body.showError(
                        problem,
                        StatePane.retryButton(this::connect),
                        Nodes.button("connect", Text.of("source.edit"), edit)));
    }

    @Override
    public void focusSearch() {
        live.ifPresent(LiveView::focusSearch);
    }

    @Override
    public boolean isWorking() {
        return live.map(LiveView::isWorking).orElse(false);
    }

    @Override
    public void close() {
        runner.cancel();
        runner.enqueue(() -> Optional.ofNullable(opened).ifPresent(OpenSource::close));
        live.ifPresent(LiveView::close);
    }
}
