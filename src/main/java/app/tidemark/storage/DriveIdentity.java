package app.tidemark.storage;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where a local folder is, in enough detail to tell later whether it was deleted or its drive is not mounted. Both leave the same
 * thing to be seen: nothing at its path.
 *
 * @param mount the mount point and the type of its file system
 * @param parent tells the folder above it from another at the same path, such as a bare mount point
 */
public record DriveIdentity(String mount, String parent) implements Serializable {
    public static final DriveIdentity UNKNOWN = new DriveIdentity("", "");

    public static DriveIdentity of(StoragePath folder) {
        return folder.local().map(DriveIdentity::of).orElse(UNKNOWN);
    }

    private static DriveIdentity of(Path folder) {
        Path parent = folder.getParent();
        if (parent == null) {
            return UNKNOWN;
        }
        try {
            return new DriveIdentity(mountOf(Files.exists(folder) ? folder : parent), identityOf(parent));
        } catch (IOException e) {
            return UNKNOWN;
        }
    }

    /** Whether the drive on which this was noted is the one that is at the folder's path now. */
    public boolean isMountedAt(StoragePath folder) {
        return folder.local().map(this::isMountedAt).orElse(true);
    }

    private boolean isMountedAt(Path folder) {
        if (!LocalFiles.namesIn(folder).isEmpty()) {
            return true;
        }
        if (equals(UNKNOWN)) {
            return Files.exists(folder)
                    || (folder.getParent() != null
                            && !LocalFiles.namesIn(folder.getParent()).isEmpty());
        }
        DriveIdentity now = of(folder);
        return Files.exists(folder) ? mount.equals(now.mount) : equals(now);
    }

    private static String mountOf(Path path) throws IOException {
        FileStore store = Files.getFileStore(path);
        Path top = path;
        for (Path above = top.getParent();
                above != null && Files.getFileStore(above).equals(store);
                above = above.getParent()) {
            top = above;
        }
        return store.type() + " " + top;
    }

    /** Without the device's number, which can change at each boot. */
    private static String identityOf(Path folder) throws IOException {
        return String.valueOf(Files.getAttribute(
                folder,
                folder.getFileSystem().supportedFileAttributeViews().contains("unix") ? "unix:ino" : "creationTime"));
    }
}
