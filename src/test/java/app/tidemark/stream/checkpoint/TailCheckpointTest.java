package app.tidemark.stream.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.tidemark.storage.FolderLock;
import app.tidemark.tail.DeltaOffset;
import java.nio.file.Path;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TailCheckpointTest {
    @Test
    void anErrorWhileOpeningReleasesTheLock(@TempDir Path folder) {
        Error failure = new NoClassDefFoundError("a connector");
        ThrowingCallable open = () -> TailCheckpoint.open(folder, DeltaOffset.class, stored -> {
            throw failure;
        });

        assertThatThrownBy(open).isSameAs(failure);

        Optional<FolderLock> lock = FolderLock.tryAcquire(folder);
        assertThat(lock).isPresent();
        lock.get().close();
    }
}
