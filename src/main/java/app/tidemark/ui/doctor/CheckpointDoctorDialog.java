package app.tidemark.ui.doctor;

import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.parse.PathParser;
import app.tidemark.storage.TableLocator;
import app.tidemark.storage.TableRef;
import app.tidemark.storage.remote.ConnectionRegistry;
import app.tidemark.stream.checkpoint.CheckpointInspector;
import app.tidemark.stream.checkpoint.CheckpointReport;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import app.tidemark.ui.control.PathField;
import app.tidemark.ui.control.StatePane;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A dialog that checks any stream's checkpoint against a table, and changes neither. */
public final class CheckpointDoctorDialog {
    private final LatestTaskRunner runner;
    private final ConnectionRegistry connections;
    private final PathField checkpoint = PathField.forFolder("doctor-checkpoint", Text.of("doctor.checkpoint"));
    private final PathField table = PathField.forFolder("doctor-table", Text.of("doctor.tableFolder"));
    private final VBox findings = Nodes.withId(Nodes.column("form"), "doctor-findings");

    public CheckpointDoctorDialog(UiContext context, Optional<TableRef> open) {
        runner = context.tasks().newRunner();
        connections = context.services().connections();
        open.ifPresent(location -> table.text().set(location.toString()));
        Button examine = Nodes.button("doctor-examine", Text.of("doctor.examine"), Feather.ACTIVITY, this::examine);
        examine.setDefaultButton(true);
        ScrollPane results = Nodes.growing(Nodes.scrollPane(findings));
        results.setPrefHeight(300);
        findings.getChildren().add(Nodes.muted(Text.of("doctor.intro")));
        VBox content = Nodes.column(
                "form",
                Nodes.column("fact", Nodes.label(Text.of("doctor.checkpoint")), checkpoint),
                Nodes.column("fact", Nodes.label(Text.of("doctor.tableFolder")), table),
                examine,
                results);
        content.setPrefWidth(680);
        context.dialogs().show(Text.of("doctor.title"), content).setOnHidden(event -> runner.cancel());
    }

    private void examine() {
        String folder = checkpoint.text().get();
        String tableFolder = table.text().get();
        findings.getChildren().setAll(StatePane.loading(Text.of("table.reading")));
        runner.start(
                cancellation -> CheckpointInspector.inspect(
                        PathParser.toOpen(folder, connections, cancellation),
                        new TableLog(TableLocator.require(PathParser.toOpen(tableFolder, connections, cancellation))),
                        Instant.now()),
                this::show,
                problem -> findings.getChildren()
                        .setAll(NoticeBar.of("doctor-finding", NoticeBar.Level.ERROR, problem.fullMessage())));
    }

    private void show(CheckpointReport report) {
        GridPane facts = Nodes.styled(new GridPane(), "facts");
        report.facts().forEach((name, value) -> {
            facts.addRow(facts.getRowCount(), Nodes.fixedLabel(name, Styles.TEXT_MUTED), Nodes.paragraph(value));
        });
        findings.getChildren().setAll(facts);
        if (report.blockers().isEmpty()) {
            addFinding(NoticeBar.Level.INFO, Text.of("doctor.healthy"));
        }
        report.blockers().forEach(each -> addFinding(NoticeBar.Level.WARNING, each.cause() + "\n" + each.remedy()));
    }

    private void addFinding(NoticeBar.Level level, String text) {
        Nodes.add(findings, NoticeBar.of("doctor-finding", level, text));
    }
}
