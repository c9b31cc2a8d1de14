package app.tidemark.ui.doctor;

import app.tidemark.log.TableLog;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.storage.TableLocator;
import app.tidemark.storage.TypedPath;
import app.tidemark.storage.remote.Connections;
import app.tidemark.stream.checkpoint.Diagnosis;
import app.tidemark.stream.checkpoint.Doctor;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.PathField;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A dialog that checks any stream's checkpoint against a table, and changes neither. */
public final class DoctorDialog {
    private final Lane runner;
    private final Connections connections;
    private final PathField checkpoint = PathField.forFolder("doctor-checkpoint", Text.of("doctor.checkpoint"));
    private final PathField table = PathField.forFolder("doctor-table", Text.of("doctor.tableFolder"));
    private final VBox findings = Ui.named(Ui.column("form"), "doctor-findings");

    public DoctorDialog(Desk context, Optional<TableLocation> open) {
        runner = context.tasks().newLane();
        connections = context.services().connections();
        open.ifPresent(location -> table.text().set(location.toString()));
        Button examine = Ui.button("doctor-examine", Text.of("doctor.examine"), Feather.ACTIVITY, this::examine);
        examine.setDefaultButton(true);
        ScrollPane results = Ui.growing(Ui.scrolling(findings));
        results.setPrefHeight(300);
        findings.getChildren().add(Ui.muted(Text.of("doctor.intro")));
        VBox content = Ui.column(
                "form",
                Ui.column("fact", Ui.label(Text.of("doctor.checkpoint")), checkpoint),
                Ui.column("fact", Ui.label(Text.of("doctor.tableFolder")), table),
                examine,
                results);
        content.setPrefWidth(680);
        context.dialogs().tell(Text.of("doctor.title"), content).setOnHidden(event -> runner.cancel());
    }

    private void examine() {
        String folder = checkpoint.text().get();
        String tableFolder = table.text().get();
        findings.getChildren().setAll(StatePane.loading(Text.of("table.reading")));
        runner.start(
                cancellation -> Doctor.examine(
                        TypedPath.toOpen(folder, connections, cancellation),
                        new TableLog(TableLocator.require(TypedPath.toOpen(tableFolder, connections, cancellation))),
                        Instant.now()),
                this::show,
                problem -> findings.getChildren()
                        .setAll(Notice.of("doctor-finding", Notice.Tone.ERROR, problem.inFull())));
    }

    private void show(Diagnosis diagnosis) {
        GridPane facts = Ui.styled(new GridPane(), "facts");
        diagnosis
                .facts()
                .forEach((name, value) ->
                        facts.addRow(facts.getRowCount(), Ui.fixed(name, Styles.TEXT_MUTED), Ui.paragraph(value)));
        findings.getChildren().setAll(facts);
        if (diagnosis.blockers().isEmpty()) {
            addFinding(Notice.Tone.INFO, Text.of("doctor.healthy"));
        }
        diagnosis.blockers().forEach(each -> addFinding(Notice.Tone.WARNING, each.cause() + "\n" + each.remedy()));
    }

    private void addFinding(Notice.Tone tone, String text) {
        Ui.add(findings, Notice.of("doctor-finding", tone, text));
    }
}
