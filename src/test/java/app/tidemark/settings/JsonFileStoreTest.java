package app.tidemark.settings;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.tidemark.error.TidemarkException;
import app.tidemark.storage.remote.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFileStoreTest {
    @TempDir
    Path root;

    private AppFolders write(String name, String content) throws IOException {
        AppFolders folders = AppFolders.under(root);
        Files.writeString(Files.createDirectories(folders.config()).resolve(name), content);
        return folders;
    }

    @Test
    void engineSettingsOfFormatOneOpen() throws IOException {
        AppFolders folders = write("engine-settings.json", """
{"format":1,"master":"spark://box:7077","cores":4,"memory":1073741824,"properties":{"spark.a":"1"}}""");

        assertThat(JsonFileStore.engine(folders).load())
                .isEqualTo(new EngineSettings("spark://box:7077", 4, 1L << 30, Map.of("spark.a", "1")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"format\":1,\"connections\":[{\"id\"", "{\"format\":1}", "{\"format\":2,\"connections\":[]}"})
    void aFileThatCannotBeReadIsNeverOverwritten(String content) throws IOException {
        AppFolders folders = write("connections.json", content);

        assertThatThrownBy(() -> JsonFileStore.connections(folders).update(all -> Connection.All.NONE))
                .isInstanceOf(TidemarkException.class)
                .hasMessageContaining("connections.json");
        assertThat(folders.config().resolve("connections.json")).hasContent(content);
    }

    @Test
    void aSyntaxErrorInAHandEditedFileIsReportedWithItsLine() throws IOException {
        AppFolders folders = write("engine-settings.json", "{\"format\": 1,\n\"master\": \"\",\n\"cores\": two}");
        assertThat(assertProblem("problem.stored.syntax", JsonFileStore.engine(folders)::load)
                        .summary())
                .contains("line 3");
    }
}
