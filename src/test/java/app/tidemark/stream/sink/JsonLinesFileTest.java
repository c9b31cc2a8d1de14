package app.tidemark.stream.sink;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.ChangeRow;
import app.tidemark.model.ChangeType;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.storage.DriveIdentity;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.LocalPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonLinesFileTest {
    private static final ChangeRow ROW = new ChangeRow(
            ChangeType.INSERT,
            1,
            Instant.EPOCH,
            new Schema(List.of(new Field("id", ColumnType.of("int")))),
            List.of(7L),
            false);

    @TempDir
    Path root;

    @Test
    void aFileGetsItsNameOnlyOnceItIsWholeAndOneThatFailsLeavesNothing() throws IOException {
        try (JsonLinesFile cut = new JsonLinesFile(root, DriveIdentity.of(new LocalPath(root)), 3, 0, 1)) {
            cut.add(ROW);
            assertThat(LocalFiles.namesIn(root))
                    .singleElement()
                    .asString()
                    .startsWith(".")
                    .endsWith(".tmp");
        }
        assertThat(root).isEmptyDirectory();
        try (JsonLinesFile whole = new JsonLinesFile(root, DriveIdentity.of(new LocalPath(root)), 3, 0, 2)) {
            Collections.nCopies(3, ROW).forEach(whole::add);
            whole.publish();
        }
        new JsonLinesFile(root, DriveIdentity.of(new LocalPath(root)), 4, 0, 1).add(ROW);
        JsonLinesFile.deleteTempFiles(root);
        assertThat(LocalFiles.namesIn(root)).singleElement().asString().matches("batch-000003-part-000-\\w+\\.jsonl");
        assertThat(Files.readAllLines(root.resolve(LocalFiles.namesIn(root).get(0))))
                .hasSize(3);
    }
}
