package app.tidemark.ui.grid;

import app.tidemark.model.BatchHeading;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDigest;
import app.tidemark.model.Line;
import app.tidemark.model.Pairing;
import app.tidemark.model.Text;
import app.tidemark.ui.common.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The text and style of a line that is not a data row, such as the heading of a commit. */
record Heading(String title, String detail, String style) {

    static Optional<Heading> of(@Nullable Line line) {
        if (line instanceof Line.CommitHeading heading) {
            return Optional.of(new Heading(
                    Words.title(heading.commit()),
                    detail(heading),
                    heading.commit().schemaChanges().isEmpty() ? "group" : "schema"));
        }
        if (line instanceof BatchHeading heading) {
            return Optional.of(new Heading(
                    Text.of("batch.title", heading.batch().id()),
                    heading.batch().inWords(),
                    "group"));
        }
        if (line instanceof Line.Skipped gap) {
            return Optional.of(new Heading(gap.inWords(), "", "gap"));
        }
        return line instanceof Line.Note note ? Optional.of(new Heading("", note.text(), "note")) : Optional.empty();
    }

    private static String detail(Line.CommitHeading heading) {
        Commit commit = heading.commit();
        List<String> parts = new ArrayList<>(List.of(Words.time(commit.time())));
        if (heading.reconstructed()) {
            parts.add(Text.of("heading.reconstructed"));
        }
        commit.schemaChanges().forEach(change -> parts.add(change.inWords()));
        if (heading.counts().changes() > 0) {
            parts.add(Words.counts(heading.counts()));
        }
        if (!commit.predicate().isEmpty()) {
            parts.add(Text.of(
                    commit.operation().equals("MERGE") ? "heading.on" : "heading.where",
                    commit.predicate().replaceAll("\\s+", " ")));
        }
        heading.digest()
                .map(CommitDigest::pairing)
                .filter(pairing -> !pairing.equals(Pairing.NOT_NEEDED))
                .ifPresent(pairing -> parts.add(pairing.inWords()));
        return String.join(" · ", parts);
    }
}
