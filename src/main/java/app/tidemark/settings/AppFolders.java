package app.tidemark.settings;

import app.tidemark.error.ErrorCode;
import app.tidemark.text.UserInput;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiFunction;

/** Where Tidemark keeps its own files: the platform's usual folders, or all under {@code TIDEMARK_HOME}. */
public record AppFolders(Path config, Path data, Path logs, Path cache) {
    public static AppFolders under(Path home) {
        Path root = home.toAbsolutePath();
        return new AppFolders(root, root, root.resolve("logs"), root.resolve("cache"));
    }

    public static AppFolders of(Map<String, String> environment, String system, String userHome) {
        try {
            return platformDefaults(environment, system, userHome);
        } catch (InvalidPathException e) {
            throw ErrorCode.INVALID_HOME.exception(e.getInput()).causedBy(e);
        }
    }

    private static AppFolders platformDefaults(Map<String, String> environment, String system, String userHome) {
        BiFunction<String, String, Path> folder = (variable, usual) -> {
            String value = UserInput.clean(environment.getOrDefault(variable, ""));
            return value.isEmpty() ? Path.of(userHome, usual) : Path.of(value);
        };
        if (!environment.getOrDefault("TIDEMARK_HOME", "").isBlank()) {
            return under(folder.apply("TIDEMARK_HOME", ""));
        }
        if (system.startsWith("Windows")) {
            Path local = folder.apply("LOCALAPPDATA", "AppData/Local").resolve("Tidemark");
            Path roaming = folder.apply("APPDATA", "AppData/Roaming").resolve("Tidemark");
            return new AppFolders(roaming, local.resolve("data"), local.resolve("logs"), local.resolve("cache"));
        }
        if (system.startsWith("Mac")) {
            Path library = Path.of(userHome, "Library");
            Path support = library.resolve("Application Support/Tidemark");
            return new AppFolders(
                    support, support, library.resolve("Logs/Tidemark"), library.resolve("Caches/Tidemark"));
        }
        return new AppFolders(
                folder.apply("XDG_CONFIG_HOME", ".config").resolve("tidemark"),
                folder.apply("XDG_DATA_HOME", ".local/share").resolve("tidemark"),
                folder.apply("XDG_STATE_HOME", ".local/state").resolve("tidemark"),
                folder.apply("XDG_CACHE_HOME", ".cache").resolve("tidemark"));
    }

    public Path settingsFile() {
        return config.resolve("settings.json");
    }

    public Path logFile() {
        return logs.resolve("tidemark.log");
    }

    public Path playground() {
        return data.resolve("playground");
    }

    public Path checkpoints() {
        return data.resolve("checkpoints");
    }

    public Path logCache() {
        return cache.resolve("remote-logs");
    }

    public Path scratch() {
        return cache.resolve("scratch");
    }
}
