package app.tidemark.ui.sql;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.TableRows;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.i18n.Text;
import app.tidemark.model.Timeline;
import app.tidemark.sql.SqlSession;
import app.tidemark.sql.SqlStatement;
import app.tidemark.storage.TableRef;
import app.tidemark.storage.remote.StoreProvider;
import app.tidemark.teach.Playground;
import app.tidemark.text.Tokenizer;
import app.tidemark.ui.code.SyntaxTextArea;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import app.tidemark.ui.state.AppServices;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import app.tidemark.ui.task.LoadState;
import app.tidemark.ui.task.RowsHolder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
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
    private final UiContext context;
    private final TableModel table;
    private final SqlSession session;
    private final boolean playground;
    private final LatestTaskRunner runner;
    private final ReadOnlyObjectWrapper<LoadState<Result>> state = new ReadOnlyObjectWrapper<>(new LoadState.Idle<>());

    private final RowsHolder rows = new RowsHolder();

    private String lastScript = "";

    /** @param truncated whether the result has more rows than were read */
    public record Result(ChangeList list, boolean truncated, Duration took) {}

    /** @param needConfirmation the statements that need the user's confirmation */
    private record Parsed(List<SqlStatement> statements, List<SqlStatement> needConfirmation) {}

    SqlModel(UiContext context, TableModel table, boolean playground) {
        this.context = context;
        this.table = table;
        this.playground = playground;
        AppServices services = context.services();
        session = playground
                ? services.playground().newSession()
                : new SqlSession(
                        services.engine(), services.changes(), Map.of(shortName(), table.location()), Map.of());
        runner = context.tasks().newRunner();
    }

    String shortName() {
        return playground ? Playground.ORDERS : SqlSession.shortName(table.location());
    }

    /** The name of each table in the sidebar. */
    Map<String, TableRef> names() {
        List<TableRef> listed = new ArrayList<>(context.listedTables());
        Playground own = context.services().playground();
        listed.addAll(own.exists() ? List.of(own.location()) : List.of());
        return session.nameAlso(listed);
    }

    public ReadOnlyObjectProperty<LoadState<Result>> state() {
        return state.getReadOnlyProperty();
    }

    /** The script that the current state belongs to. */
    public String lastScript() {
        return lastScript;
    }

    void run(String script) {
        names();
        lastScript = script;
        state.set(new LoadState.Loading<>());
        if (!script.isBlank()) {
            context.drafts().addToHistory(script.strip());
        }
        runner.start(
                cancellation -> {
                    List<SqlStatement> statements = session.parse(script, cancellation);
                    Predicate<SqlStatement> local = each ->
                            each.firstAccessOutside(session.tableNames()).isEmpty();
                    boolean confined = playground && statements.stream().allMatch(local);
                    Stream<SqlStatement> needConfirmation =
                            statements.stream().filter(each -> !confined && each.writes());
                    return new Parsed(statements, needConfirmation.toList());
                },
                parsed -> {
                    if (parsed.needConfirmation().isEmpty()) {
                        execute(script, parsed.statements());
                    } else {
                        state.set(new LoadState.Idle<>());
                        confirm(parsed.needConfirmation(), () -> execute(script, parsed.statements()));
                    }
                },
                problem -> state.set(new LoadState.Failed<>(problem)));
    }

    private void confirm(List<SqlStatement> writing, Runnable confirmed) {
        SyntaxTextArea statements = new SyntaxTextArea("sql-writes", Text.of("tab.sql"), false);
        statements.setWrapping(true);
        statements.setPrefHeight(130);
        String script = writing.stream().map(SqlStatement::text).collect(joining(";\n"));
        statements.show(script, Tokenizer.SQL);
        NoticeBar warning = new NoticeBar("sql-warning");
        Map<String, TableRef> others = session.othersNamedIn(script);
        StoreProvider.mentionedIn(script + " " + table.location() + " " + others.values())
                .ifPresent(store -> warning.showWarning(store.writeWarning()));
        Node text = Nodes.paragraph(Text.of("sql.ask.text", shortName(), table.location())
                + others.entrySet().stream()
                        .map(other -> " " + Text.of("sql.ask.other", other.getKey(), other.getValue()))
                        .collect(joining()));
        Node form = Nodes.column("form", text, Nodes.growing(Nodes.styled(statements, "card-box")), warning);
        context.dialogs()
                .ask(Text.of("sql.ask"), form, Text.of("sql.accept"), confirmed)
                .setOnHidden(event -> statements.dispose());
    }

    private void execute(String script, List<SqlStatement> statements) {
        lastScript = script;
        state.set(new LoadState.Loading<>());
        Timeline timeline = table.current();
        runner.start(
                cancellation -> {
                    rows.release();
                    session.prepareTable(timeline, cancellation);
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
        runner.enqueue(rows::release);
    }
}
