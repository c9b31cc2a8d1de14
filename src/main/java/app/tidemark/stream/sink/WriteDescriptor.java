package app.tidemark.stream.sink;

import static java.util.Objects.requireNonNull;

import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.Offset;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Optional;

/**
 * Describes one commit of a sink. It is stored as the commit's {@code userMetadata}, so the target itself shows how far
 * the tail got.
 *
 * @param tidemark the format of this record
 * @param last whether this sub-batch completes its batch
 * @param key a mirror's key
 */
@JsonIgnoreProperties(ignoreUnknown = true)
record WriteDescriptor<P extends Offset>(
        int tidemark, TailState.Pending<P> batch, long subBatch, boolean last, List<String> key) {
    private static final int FORMAT = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    static <P extends Offset> WriteDescriptor<P> of(TailState<P> state, long subBatch, boolean last) {
        List<String> key = state.destination().key();
        return new WriteDescriptor<>(FORMAT, requireNonNull(state.pending()), subBatch, last, key);
    }

    /** Returns nothing for a commit of Tidemark 1.0, which wrote no descriptor. */
    static <P extends Offset> Optional<WriteDescriptor<P>> parse(String userMetadata, P example) {
        try {
            WriteDescriptor<P> parsed = JSON.readValue(
                    userMetadata,
                    JSON.getTypeFactory().constructParametricType(WriteDescriptor.class, example.getClass()));
            return Optional.ofNullable(parsed).filter(found -> found.tidemark == FORMAT);
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    /** Delta drops a write whose version is not above its app id's last one, so each sub-batch has its own. */
    long txnVersion() {
        return (batch.batch() << Integer.SIZE) + subBatch;
    }

    static long batchOf(long txnVersion) {
        return txnVersion >> Integer.SIZE;
    }

    String toJson() {
        return JSON.valueToTree(this).toString();
    }
}
