package app.tidemark.ui.connect;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.storage.TableSearch;
import app.tidemark.storage.remote.Connections;
import app.tidemark.storage.remote.RemoteFile;
import app.tidemark.storage.remote.RemotePath;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.scene.control.SelectionMode;

/** Tests a connection to object storage as it is typed, and lists the tables that it finds. */
final class Trial extends ConnectionTester {
    private static final int MAX_TABLES = 1_000;

    private final Connections connections;
    private final ConnectionForm form;

    Trial(Desk context, ConnectionForm form) {
        super(context, Text.of("connection.test"), Text.of("search.cancel"), Text.of("connection.test.text"));
        this.form = form;
        connections = context.services().connections();
        Ui.named(found, "connection-tables").setAccessibleText(Text.of("sidebar.tables"));
        found.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        form.onEdit(this::reset);
    }

    /** The selected tables, or else all that were found, as paths within the bucket. */
    List<String> picked() {
        List<String> chosen = found.getSelectionModel().getSelectedItems();
        return List.copyOf(chosen.isEmpty() ? found.getItems() : chosen);
    }

    @Override
    void start() {
        ConnectionForm.Entry entry = form.read();
        outcome.say(
                Notice.Tone.INFO,
                Text.of("search.contacting", entry.connection().root()));
        runner.start(cancellation -> search(entry, cancellation), this::show, outcome::say);
    }

    private TableSearch.Outcome search(ConnectionForm.Entry entry, Cancellation cancellation) {
        Path root = connections.tryOut(entry.connection(), entry.secret(connections));
        RemoteFile.of(root).orElseThrow().knock(cancellation);
        Lane.post(cancellation, () -> outcome.say(Notice.Tone.INFO, Text.of("connection.searching")));
        AtomicInteger count = new AtomicInteger();
        return new TableSearch(TableSearch.limitFor(root), cancellation).run(root, table -> {
            if (count.incrementAndGet() > MAX_TABLES) {
                throw Problem.of("problem.search.tooManyTables", root, MAX_TABLES);
            }
            Lane.post(
                    cancellation,
                    () -> found.getItems()
                            .add("/" + ((RemotePath) table.path()).address().key()));
        });
    }

    private void show(TableSearch.Outcome result) {
        if (result.stoppedEarly()) {
            outcome.say(
                    Notice.Tone.WARNING,
                    Text.of("search.stopped", TableSearch.limitFor(result.folder()), result.tables()));
        } else if (result.unreadable() > 0 && result.tables() > 0) {
            outcome.say(Notice.Tone.WARNING, Text.of("search.unreadable", result.tables(), result.unreadable()));
        } else {
            outcome.say(Notice.Tone.INFO, Text.of("connection.works", result.tables()));
        }
    }
}
