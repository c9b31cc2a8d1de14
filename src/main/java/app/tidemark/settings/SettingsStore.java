package app.tidemark.settings;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** Keeps {@link Settings} in a file. Each update rereads the file, so two windows keep each other's changes. */
public final class SettingsStore {
    /** Format 1 lacks only the views, so it is read with the default for them. */
    static final int FORMAT = 2;

    private final Path path;
    private final JsonFile file;

    public SettingsStore(Path path) {
        this.path = path;
        this.file = new JsonFile(path, FORMAT);
    }

    /** An unreadable file is renamed, never overwritten, and the {@link TidemarkException} gives its new name. */
    public synchronized Settings load() {
        try {
            return file.exists() ? file.read(Settings.class, Settings.DEFAULT) : Settings.DEFAULT;
        } catch (IOException e) {
            Path aside = path.resolveSibling("settings-damaged-" + System.currentTimeMillis() + ".json");
            try {
                Files.move(path, aside);
            } catch (IOException stuck) {
                throw ErrorCode.SETTINGS_UNSAVED.exception(path).causedBy(stuck);
            }
            throw ErrorCode.SETTINGS_DAMAGED.exception(aside).causedBy(e);
        }
    }

    public synchronized void update(UnaryOperator<Settings> change) {
        try {
            file.write(change.apply(load()));
        } catch (IOException e) {
            throw ErrorCode.SETTINGS_UNSAVED.exception(path).causedBy(e);
        }
    }
}
