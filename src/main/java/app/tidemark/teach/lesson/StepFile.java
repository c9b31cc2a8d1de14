package app.tidemark.teach.lesson;

import app.tidemark.log.TableLog;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.StoragePath;
import app.tidemark.stream.checkpoint.SparkCheckpoint;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.LongStream;

/** The files that a step can show on the Files screen. */
public enum StepFile {
    LOG,
    COMMIT,
    DATA_FILE,
    CHANGE_FILE,
    CHECKPOINT,
    OFFSETS;

    /** @param checkpoint the folder of the table's last tail, if it has had one */
    public Optional<StoragePath> find(TableLog log, long version, Optional<Path> checkpoint) {
        return switch (this) {
            case LOG -> Optional.of(log.location().logFolder());
            case COMMIT -> Optional.of(log.filesOf(version).commit());
            case DATA_FILE -> log.filesOf(version).added().stream().findFirst();
            case CHANGE_FILE -> log.filesOf(version).changeFiles().stream().findFirst();
            case CHECKPOINT -> checkpoint.map(LocalPath::new);
            case OFFSETS -> checkpoint.map(LocalPath::new).flatMap(StepFile::lastOffsets);
        };
    }

    private static Optional<StoragePath> lastOffsets(StoragePath checkpoint) {
        LongStream batch = new SparkCheckpoint(checkpoint).lastPlanned().stream();
        return batch.mapToObj(Long::toString).findFirst().map(checkpoint.resolve("offsets")::resolve);
    }
}
