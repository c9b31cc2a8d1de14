package app.tidemark.storage;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Identifies the drive of a local folder. A deleted folder and an unmounted drive both leave nothing at the path, and
 * this tells them apart.
 *
 * @param mount the mount point and the type of its file system
 * @param parent distinguishes the parent folder from another one at the same path, such as a bare mount point
 */
public record DriveIdentity(String mount, String parent) implements Serializable {
    public static final DriveIdentity UNKNOWN = new DriveIdentity("", "");

    public static DriveIdentity of(StoragePath path) {
        Path folder = path.local().orElse(null);
        Path parent = folder == null ? null : folder.getParent();
        if (folder == null || parent == null) {
            return UNKNOWN;
        }
        try {
            return new DriveIdentity(mountOf(Files.exists(folder) ? folder : parent), identityOf(parent));
        } catch (IOException e) {
            return UNKNOWN;
        }
    }

    /** Whether this drive is the one that is now mounted at the folder's path. */
    public boolean isMountedAt(StoragePath folder) {
        if (folder.isRemote() || !folder.listNames().isEmpty()) {
            return true;
        }
        if (equals(UNKNOWN)) {
            return folder.exists()
                    || !folder.parent()
                            .map(StoragePath::listNames)
                            .orElse(List.of())
                            .isEmpty();
        }
        DriveIdentity now = of(folder);
        return folder.exists() ? mount.equals(now.mount) : equals(now);
    }

    private static String mountOf(Path path) throws IOException {
        FileStore store = Files.getFileStore(path);
        Path top = path;
        while (top.getParent() != null && Files.getFileStore(top.getParent()).equals(store)) {
            top = top.getParent();
        }
        return store.type() + " " + top;
    }

    /** Leaves out the device number, which can change at each boot. */
    private static String identityOf(Path folder) throws IOException {
        boolean unix = folder.getFileSystem().supportedFileAttributeViews().contains("unix");
        return String.valueOf(Files.getAttribute(folder, unix ? "unix:ino" : "creationTime"));
    }
}
