package app.tidemark.ui.grid;

import app.tidemark.i18n.Text;
import app.tidemark.model.Commit;
import app.tidemark.model.Line;
import app.tidemark.model.Pairing;
import app.tidemark.model.UpdateSummary;
import app.tidemark.tail.BatchHeading;
import app.tidemark.tail.BatchSummary;
import app.tidemark.ui.control.Formatters;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The text and style of a line that is not a data row, such as the heading of a commit. */
record HeadingText(String title, String detail, String style) {

    static Optional<HeadingText> of(@Nullable Line line) {
        if (line instanceof Line.CommitHeading heading) {
            String style = heading.commit().schemaChanges().isEmpty() ? "group" : "schema";
            return Optional.of(new HeadingText(heading.commit().title(), detail(heading), style));
        }
        if (line instanceof BatchHeading heading) {
            BatchSummary batch = heading.batch();
            return Optional.of(new HeadingText(Text.of("batch.title", batch.id()), batch.inWords(), "group"));
        }
        if (line instanceof Line.Skipped gap) {
            return Optional.of(new HeadingText(gap.inWords(), "", "gap"));
        }
        return line instanceof Line.Note note
                ? Optional.of(new HeadingText("", note.text(), "note"))
                : Optional.empty();
    }

    private static String detail(Line.CommitHeading heading) {
        Commit commit = heading.commit();
        List<String> parts = new ArrayList<>(List.of(Formatters.time(commit.time())));
        if (heading.reconstructed()) {
            parts.add(Text.of("heading.reconstructed"));
        }
        commit.schemaChanges().forEach(change -> parts.add(change.inWords()));
        if (heading.counts().changes() > 0) {
            parts.add(heading.counts().inWords());
        }
        if (!commit.predicate().isEmpty()) {
            parts.add(Text.of(
                    commit.operation().equals("MERGE") ? "heading.on" : "heading.where",
                    commit.predicate().replaceAll("\\s+", " ")));
        }
        heading.updates()
                .map(UpdateSummary::pairing)
                .filter(pairing -> !pairing.equals(Pairing.NOT_NEEDED))
                .ifPresent(pairing -> parts.add(pairing.inWords()));
        return String.join(" · ", parts);
    }
}
