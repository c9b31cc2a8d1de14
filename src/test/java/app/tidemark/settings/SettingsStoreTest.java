package app.tidemark.settings;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.TableRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsStoreTest {
    @TempDir
    Path root;

    private Path file() {
        return root.resolve("settings.json");
    }

    @Test
    void formatOneOpensWhole() throws IOException {
        Files.writeString(file(), """
                {"format": 1, "tables": ["/lake/orders"], "selected": "/lake/orders", "dark": true,
                 "window": {"width": 1200.0, "height": 700.0, "maximized": true}, "keys": {"/lake/orders": ["id", "line"]}}""");
        assertThat(new SettingsStore(file()).load())
                .isEqualTo(new Settings(
                        List.of("/lake/orders"),
                        "/lake/orders",
                        new Settings.Window(1200, 700, true),
                        true,
                        Map.of("/lake/orders", List.of("id", "line")),
                        "",
                        1,
                        Map.of()));
    }

    @Test
    void twoWindowsKeepEachOthersChanges() {
        SettingsStore one = new SettingsStore(file());
        SettingsStore other = new SettingsStore(file());
        one.update(settings -> settings.withDark(true));
        other.update(settings -> settings.withTables(List.of("/a")));
        assertThat(one.load()).isEqualTo(Settings.DEFAULT.withDark(true).withTables(List.of("/a")));
    }

    @Test
    void aDamagedFileIsSetAsideNotOverwritten() throws IOException {
        Files.writeString(file(), "{\"format\": 1, \"tables\": [\"/a\"");
        SettingsStore store = new SettingsStore(file());
        assertProblem("problem.settings.damaged", store::load);
        assertThat(root.resolve(LocalFiles.namesIn(root).get(0))).content().contains("/a");
        assertThat(store.load()).isEqualTo(Settings.DEFAULT);
    }

    @Test
    void aFileFromANewerReleaseIsLeftAsItIs() throws IOException {
        Files.writeString(file(), "{\"format\": 3}");
        assertProblem(
                "problem.format.newer", () -> new SettingsStore(file()).update(settings -> settings.withDark(true)));
        assertThat(file()).hasContent("{\"format\": 3}");
    }

    @Test
    void eachSystemHasItsUsualFoldersUnlessTidemarkHomeIsSet() {
        assertThat(AppFolders.of(Map.of(), "Linux", root.toString()).settingsFile())
                .isEqualTo(root.resolve(".config/tidemark/settings.json"));
        assertThat(AppFolders.of(Map.of(), "Mac OS X", root.toString()).logFile())
                .isEqualTo(root.resolve("Library/Logs/Tidemark/tidemark.log"));
        assertThat(AppFolders.of(Map.of("APPDATA", root + "/R"), "Windows 11", root.toString())
                        .config())
                .isEqualTo(root.resolve("R/Tidemark"));
        assertThat(AppFolders.of(Map.of("TIDEMARK_HOME", "\"" + root + "\""), "Linux", "/x"))
                .isEqualTo(AppFolders.under(root));
        assertProblem("problem.home", () -> AppFolders.of(Map.of(), "Linux", "/home/\0"));
    }

    @Test
    void aViewIsKeptForItsTableAndOnlyItsIgnoredColumnsForAnotherInItsPlace() {
        TableRef table = TableRef.local(file().resolveSibling("orders"));
        SavedView view = new SavedView(
                "first",
                2,
                SavedView.UNSET,
                ViewKind.NET,
                "a > 1",
                "a",
                List.of(ChangeOperation.INSERT),
                List.of("at"),
                "a",
                true);
        new SettingsStore(file()).update(settings -> settings.withView(table, view));

        Settings loaded = new SettingsStore(file()).load();
        assertThat(loaded.viewOf(table, "first")).isEqualTo(view);
        assertThat(loaded.viewOf(table, "second")).isEqualTo(SavedView.defaults("second", List.of("at")));
        assertThat(loaded.withView(table, SavedView.defaults("first", List.of()))
                        .views())
                .isEmpty();
    }
}
