package app.tidemark.log;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.TableDefinition;
import app.tidemark.storage.TableRef;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Polls only a table's version and feed state, reading its log from the end. It is meant for lists of many tables. */
public final class TableStatusPoller {
    private final CommitSource source;
    private @Nullable Polled last;

    public record Status(long version, boolean feedOn) {}

    private record Polled(long version, TableDefinition definition, String fingerprint) {}

    public TableStatusPoller(TableRef table) {
        this.source = CommitSource.of(table);
    }

    public synchronized Status refresh() {
        Polled known = last != null && last.fingerprint.equals(source.fingerprint(last.version, true)) ? last : null;
        if (known == null || source.has(known.version + 1)) {
            CommitSource.Versions listing = source.list(new Cancellation());
            known = new Polled(
                    listing.latest(), definitionAt(listing, known), source.fingerprint(listing.latest(), false));
            last = known;
        }
        return new Status(known.version, known.definition.feedOn());
    }

    /** Reads backwards until it has found both the metadata and the protocol. */
    private TableDefinition definitionAt(CommitSource.Versions listing, @Nullable Polled known) {
        JsonNode metadata = MissingNode.getInstance();
        JsonNode protocol = MissingNode.getInstance();
        TableDefinition base = null;
        for (long version = listing.latest();
                version >= 0 && base == null && !(metadata.isObject() && protocol.isObject());
                version--) {
            if (known != null && version == known.version) {
                base = known.definition;
            } else if (listing.checkpoints().contains(version)) {
                base = source.definitionAt(version);
            } else {
                CommitActions commit = source.read(version);
                metadata = metadata.isObject() ? metadata : commit.metadata();
                protocol = protocol.isObject() ? protocol : commit.protocol();
            }
        }
        try {
            return Optional.ofNullable(MetadataParser.after(base, metadata, protocol))
                    .orElseThrow(() -> ErrorCode.LOG_INVALID.exception(0, source.fileOf(0)));
        } catch (JsonProcessingException e) {
            throw ErrorCode.LOG_INVALID
                    .exception(listing.latest(), source.fileOf(listing.latest()))
                    .causedBy(e);
        }
    }
}
