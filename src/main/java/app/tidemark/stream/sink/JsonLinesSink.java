package app.tidemark.stream.sink;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.storage.DriveIdentity;
import app.tidemark.stream.batch.Batch;
import java.nio.file.Path;

/** Writes, on the driver, the batches that don't go through {@link JsonLinesForeachWriter}. */
public record JsonLinesSink(Path folder, DriveIdentity drive) implements Sink {
    @Override
    public void write(Batch batch, int subBatchRows, Cancellation cancellation, Runnable partWritten) {
        try (JsonLinesFile file = new JsonLinesFile(folder, drive, batch.id(), 0, subBatchRows)) {
            batch.forEachRow(row -> file.add(row.decode()));
            file.publish();
        }
        partWritten.run();
    }
}
