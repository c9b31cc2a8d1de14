package app.tidemark.ui.table;

import app.tidemark.model.SourceConnection;
import app.tidemark.model.Text;
import app.tidemark.source.Link;
import app.tidemark.source.Source;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Shown;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.live.LiveView;
import java.util.Optional;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One open source other than Delta. Live is its only screen. */
public final class SourcePane extends VBox implements Shown {
    private final Desk context;
    private final SourceConnection connection;
    private final Runnable edit;
    private final Runnable leave;
    private final Lane runner;
    private final StatePane body = Ui.growing(new StatePane());
    private final ToggleButton code;
    private final ReadOnlyStringWrapper status = new ReadOnlyStringWrapper("");
    private volatile @Nullable Link opened;
    private Optional<LiveView> live = Optional.empty();

    private record Reached(Link link, Source.Outline outline) {}

    /** @param edit opens the source's connection settings */
    public SourcePane(Desk context, SourceConnection connection, Runnable edit, Runnable leave) {
        this.context = context;
        this.connection = connection;
        this.edit = edit;
        this.leave = leave;
        runner = context.tasks().newLane();
        code = Header.codeToggle(context);

        Label subtitle = Header.subtitle();
        subtitle.setText(connection.server() + " · " + connection.feed());
        Button editButton = Ui.button("edit-source", Text.of("source.edit"), Feather.SETTINGS, edit);
        Ui.add(this, Header.of(name(), subtitle, code, editButton), body);
        setMinSize(0, 0);
        reach();
    }

    private void reach() {
        code.setVisible(false);
        Button cancel = StatePane.cancelButton("cancel-table", leave);
        body.showLoading(Text.of("search.contacting", connection.server()), "", cancel);
        runner.start(
                cancellation -> {
                    Link link = context.services().sources().open(connection, Optional.empty());
                    Optional.ofNullable(opened).ifPresent(Link::close);
                    opened = link;
                    return new Reached(link, link.source().describe(cancellation));
                },
                reached -> {
                    LiveView view = new LiveView(context, reached.link(), reached.outline());
                    live = Optional.of(view);
                    status.bind(view.status());
                    code.setVisible(true);
                    body.showContent(view);
                },
                problem -> body.showError(
                        problem,
                        StatePane.retryButton(this::reach),
                        Ui.button("connect", Text.of("source.edit"), edit)));
    }

    @Override
    public String name() {
        return connection.name();
    }

    @Override
    public ReadOnlyStringProperty status() {
        return status.getReadOnlyProperty();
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
        runner.afterwards(() -> Optional.ofNullable(opened).ifPresent(Link::close));
        live.ifPresent(LiveView::close);
    }
}
