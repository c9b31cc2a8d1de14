package app.tidemark.stream.batch;

import static app.tidemark.model.Quantities.sizeInWords;

import app.tidemark.log.FeedFiles;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.TailSettings;
import app.tidemark.model.Text;
import java.util.List;
import java.util.Optional;

/** A future batch, as planned from the log. */
public record PlannedBatch(FeedOffset from, FeedOffset to, List<Part> parts) {

    /** The batch's files from one commit. */
    public record Part(long version, int files, long bytes, FeedFiles.Kind kind) {}

    public int files() {
        return parts.stream().mapToInt(Part::files).sum();
    }

    public long bytes() {
        return parts.stream().mapToLong(Part::bytes).sum();
    }

    /** Explains why the batch exceeds a limit, if it does. */
    public Optional<String> excess(long id, TailSettings limits) {
        boolean tooMany = files() > limits.maxFiles();
        if (!tooMany && bytes() <= limits.maxBytes()) {
            return Optional.empty();
        }
        String what = tooMany
                ? Text.of("forecast.overFiles", id, files(), limits.maxFiles())
                : Text.of("forecast.overBytes", id, sizeInWords(bytes()), sizeInWords(limits.maxBytes()));
        String why = switch (parts.get(parts.size() - 1).kind()) {
            case CHANGE_FILES -> Text.of("forecast.why.changeFiles");
            case DELETION_VECTORS -> Text.of("forecast.why.deletionVectors");
            case DATA_FILES -> tooMany ? Text.of("forecast.why.planned") : Text.of("forecast.why.wholeFile");
        };
        return Optional.of(what + " " + why);
    }
}
