package app.tidemark.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileEntryTest {
    @Test
    void checksumFilesAreListedOnlyIfTheyAreAskedFor(@TempDir Path folder) throws IOException {
        for (String name : List.of("1.json", "1.crc", ".1.json.crc")) {
            Files.createFile(folder.resolve(name));
        }
        FileEntry entry = FileEntry.ofCheckpoint(folder);

        assertThat(entry.list(path -> false, false).entries())
                .map(FileEntry::name)
                .containsExactly("1.json");
        assertThat(entry.list(path -> path.name().equals("1.crc"), false).entries())
                .hasSize(2);
        assertThat(entry.list(path -> false, true).entries()).hasSize(3);
    }
}
