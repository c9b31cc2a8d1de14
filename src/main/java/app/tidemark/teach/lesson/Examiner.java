package app.tidemark.teach.lesson;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.ChangeSet;
import app.tidemark.changes.Changes;
import app.tidemark.log.TableLog;
import app.tidemark.model.BatchSummary;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Problem;
import app.tidemark.model.Query;
import app.tidemark.model.Text;
import app.tidemark.model.ValueText;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.LocalFiles;
import app.tidemark.stream.Tails;
import app.tidemark.teach.Playground;
import app.tidemark.teach.files.JsonPreview;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a step's claims against the playground, so that a lesson never says what is not so without a warning. */
public record Examiner(Playground playground, Changes changes, Tails tails) {
    private static final int MAX_SHOWN = 80;

    /** A sentence for each claim that is not met. */
    public List<String> differences(Step step, Outcome outcome, TableLog log, Cancellation cancellation) {
        VersionRange versions = step.look().versionsUpTo(outcome.version());
        Evidence evidence = new Evidence(
                step, outcome, log, new ChangeSet.Selection(log.verify(versions), versions, false), cancellation);
        List<String> differences = new ArrayList<>();
        step.claims().forEach((claim, claimed) -> {
            String found = evidence.of(claim, claimed);
            if (!claim.isMet(claimed.text(), found)) {
                ValueText text = new ValueText(ZoneOffset.UTC);
                differences.add(Text.of(
                        "lesson.difference",
                        claimed.line(),
                        Fields.spelling(claim),
                        text.upTo(MAX_SHOWN, claimed.text()),
                        text.upTo(MAX_SHOWN, found)));
            }
        });
        return differences;
    }

    private final class Evidence {
        private final Step step;
        private final Outcome outcome;
        private final TableLog log;
        private final ChangeSet.Selection shown;
        private final Cancellation cancellation;
        private @Nullable ChangeCounts counts;

        Evidence(Step step, Outcome outcome, TableLog log, ChangeSet.Selection shown, Cancellation cancellation) {
            this.step = step;
            this.outcome = outcome;
            this.log = log;
            this.shown = shown;
            this.cancellation = cancellation;
        }

        String of(Claim claim, Script claimed) {
            long version = shown.range().to();
            Object found = switch (claim) {
                case OPERATION -> shown.timeline().at(outcome.version()).operation();
                case FEED -> shown.timeline().at(outcome.version()).table().feedOn() ? "on" : "off";
                case INSERTS -> counts().inserts();
                case UPDATES -> counts().updates();
                case DELETES -> counts().deletes();
                case UNREADABLE ->
                    shown.gaps().stream()
                            .mapToLong(gap -> gap.versions().size())
                            .sum();
                case ADDED_FILES -> log.filesOf(version).added().size();
                case REMOVED_FILES -> log.filesOf(version).removed().size();
                case CHANGE_FILES -> log.filesOf(version).changeFiles().size();
                case FILE_HAS ->
                    step.look()
                            .file()
                            .flatMap(file -> file.find(
                                    log,
                                    version,
                                    tails.checkpoints(shown.timeline()).stream().findFirst()))
                            .map(file -> Files.isDirectory(file)
                                    ? String.join(" ", LocalFiles.namesIn(file))
                                    : JsonPreview.of(file).text())
                            .orElse("");
                case ROWS -> outcome.rows().orElse(-1);
                case FAILS -> outcome.failure().map(Problem::what).orElse("");
                case BATCH_IDS -> each(batch -> Stream.of(batch.id()));
                case BATCH_ROWS -> each(batch -> Stream.of(batch.counts().rows()));
                case BATCH_FILES -> each(batch -> Stream.of(batch.files().size()));
                case SUB_BATCHES -> each(batch -> batch.subBatches().firstSizes().stream());
                case HOLDS ->
                    playground
                            .session()
                            .query(claimed.at(shown.timeline()), cancellation, rows -> rows.takeAsList(1))
                            .stream()
                            .map(row -> String.valueOf(row.get(0)))
                            .findFirst()
                            .orElse("");
            };
            return found.toString();
        }

        private String each(Function<BatchSummary, Stream<?>> numbers) {
            return outcome.batches().stream()
                    .flatMap(numbers)
                    .map(String::valueOf)
                    .collect(joining(" "));
        }

        private ChangeCounts counts() {
            if (counts == null) {
                try (ChangeSet set = changes.newSet()) {
                    set.read(shown, cancellation, share -> {});
                    counts = set.list(shown, Query.of(ViewKind.RAW), cancellation)
                            .counts();
                }
            }
            return counts;
        }
    }
}
