package app.tidemark.stream.sink;

import app.tidemark.model.Cancellation;
import app.tidemark.model.TailSettings;
import app.tidemark.storage.Drive;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.SubBatch;
import java.nio.file.Path;

/** Writes, on the driver, the batches that don't go through {@link JsonLinesWriter}. */
public record JsonLinesSink(Path folder, Drive drive) implements Sink {
    @Override
    public void write(Batch batch, int subBatchRows, Cancellation cancellation, Runnable partWritten) {
        try (JsonLinesFile file = new JsonLinesFile(folder, drive, batch.id(), 0, subBatchRows)) {
            SubBatch.cut(batch, TailSettings.WHOLE, whole -> batch.forEachRow(whole, row -> file.add(row.decode())));
            file.publish();
        }
        partWritten.run();
    }
}
