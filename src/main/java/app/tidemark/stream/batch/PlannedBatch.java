package app.tidemark.stream.batch;

import static app.tidemark.text.Quantities.formatBytes;

import app.tidemark.i18n.Text;
import app.tidemark.log.FeedFileSizes;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.TailSettings;
import java.util.List;
import java.util.Optional;

/** A future batch, as planned from the log. */
public record PlannedBatch(DeltaOffset from, DeltaOffset to, List<Part> parts) {

    /** The batch's files from one commit. */
    public record Part(long version, int files, long bytes, FeedFileSizes.Kind kind) {}

    public int files() {
        return parts.stream().mapToInt(Part::files).sum();
    }

    public long bytes() {
        return parts.stream().mapToLong(Part::bytes).sum();
    }

    /** Explains why the batch exceeds a limit, if it does. */
    public Optional<String> explainOverLimit(long id, TailSettings limits) {
        boolean tooMany = files() > limits.maxFiles();
        if (!tooMany && bytes() <= limits.maxBytes()) {
            return Optional.empty();
        }
        String what = tooMany
                ? Text.of("forecast.overFiles", id, files(), limits.maxFiles())
                : Text.of("forecast.overBytes", id, formatBytes(bytes()), formatBytes(limits.maxBytes()));
        String why = switch (parts.get(parts.size() - 1).kind()) {
            case CHANGE_FILES -> Text.of("forecast.why.changeFiles");
            case DELETION_VECTORS -> Text.of("forecast.why.deletionVectors");
            case DATA_FILES -> tooMany ? Text.of("forecast.why.planned") : Text.of("forecast.why.wholeFile");
        };
        return Optional.of(what + " " + why);
    }
}
