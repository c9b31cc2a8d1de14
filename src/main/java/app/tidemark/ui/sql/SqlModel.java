package app.tidemark.ui.sql;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.TableRows;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Address;
import app.tidemark.model.Syntax;
import app.tidemark.model.Text;
import app.tidemark.model.Timeline;
import app.tidemark.sql.SqlSession;
import app.tidemark.sql.Statement;
import app.tidemark.teach.Playground;
import app.tidemark.ui.code.SourceArea;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.LoadState;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.RowsHolder;
import app.tidemark.ui.common.Services;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;

/** The view model of the SQL screen. It runs a script, and asks first if that writes outside the playground. */
public final class SqlModel implements AutoCloseable {
    private final Desk context;
    private final TableModel table;
    private final SqlSession session;
    private final boolean playground;
    private final Lane runner;
    private final ReadOnlyObjectWrapper<LoadState<Result>> state = new ReadOnlyObjectWrapper<>(new LoadState.Idle<>());

    private final RowsHolder rows = new RowsHolder();

    private String lastScript = "";

    /** @param truncated whether the result has more rows than were read */
    public record Result(ChangeList list, boolean truncated, Duration took) {}

    /** @param unasked the statements that need the user's confirmation */
    private record Parsed(List<Statement> statements, List<Statement> unasked) {}

    SqlModel(Desk context, TableModel table, boolean playground) {
        this.context = context;
        this.table = table;
        this.playground = playground;
        Services services = context.services();
        session = playground
                ? services.playground().newSession()
                : new SqlSession(
                        services.engine(), services.changes(), Map.of(shortName(), table.location()), Map.of());
        runner = context.tasks().newLane();
    }

    String shortName() {
        return playground ? Playground.ORDERS : SqlSession.shortName(table.location());
    }

    public ReadOnlyObjectProperty<LoadState<Result>> state() {
        return state.getReadOnlyProperty();
    }

    /** The script that the current state belongs to. */
    public String lastScript() {
        return lastScript;
    }

    void run(String script) {
        lastScript = script;
        state.set(new LoadState.Loading<>());
        if (!script.isBlank()) {
            context.drafts().ran(script.strip());
        }
        runner.start(
                cancellation -> {
                    List<Statement> statements = session.parse(script, cancellation);
                    Predicate<Statement> local =
                            each -> each.reachBeyond(session.names()).isEmpty();
                    boolean confined = playground && statements.stream().allMatch(local);
                    Stream<Statement> unasked = statements.stream().filter(each -> !confined && each.writes());
                    return new Parsed(statements, unasked.toList());
                },
                parsed -> {
                    if (parsed.unasked().isEmpty()) {
                        execute(script, parsed.statements());
                    } else {
                        state.set(new LoadState.Idle<>());
                        ask(parsed.unasked(), () -> execute(script, parsed.statements()));
                    }
                },
                problem -> state.set(new LoadState.Failed<>(problem)));
    }

    private void ask(List<Statement> writing, Runnable confirmed) {
        SourceArea statements = new SourceArea("sql-writes", Text.of("tab.sql"), false);
        statements.setWrapping(true);
        statements.setPrefHeight(130);
        String script = writing.stream().map(Statement::text).collect(joining(";\n"));
        statements.show(script, Syntax.SQL);
        Notice warning = new Notice("sql-warning");
        Address.Store.namedBy(script + " " + table.location())
                .ifPresent(store -> warning.say(Notice.Tone.WARNING, store.writeWarning()));
        Node text = Ui.paragraph(Text.of("sql.ask.text", shortName(), table.location()));
        Node form = Ui.column("form", text, Ui.growing(Ui.styled(statements, "card-box")), warning);
        context.dialogs()
                .ask(Text.of("sql.ask"), form, Text.of("sql.accept"), confirmed)
                .setOnHidden(event -> statements.dispose());
    }

    private void execute(String script, List<Statement> statements) {
        lastScript = script;
        state.set(new LoadState.Loading<>());
        Timeline timeline = table.now();
        runner.start(
                cancellation -> {
                    rows.release();
                    session.expect(timeline, cancellation);
                    Instant began = Instant.now();
                    TableRows read = rows.replace(() -> session.run(statements, cancellation));
                    ChangeList list = read.list("", Optional.empty(), cancellation);
                    return new Result(list, read.isCut(), Duration.between(began, Instant.now()));
                },
                result -> finish(new LoadState.Loaded<>(result)),
                problem -> finish(new LoadState.Failed<>(problem)));
    }

    private void finish(LoadState<Result> outcome) {
        state.set(outcome);
        table.refresh();
    }

    void cancel() {
        runner.cancel();
        finish(new LoadState.Cancelled<>());
    }

    @Override
    public void close() {
        runner.cancel();
        runner.afterwards(rows::release);
    }
}
