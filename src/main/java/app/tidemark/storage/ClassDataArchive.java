package app.tidemark.storage;

import static java.util.Objects.requireNonNull;

import app.tidemark.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/**
 * The installed app's class-data archive, which lets Java start in a fraction of the time. It is valid only for the
 * exact files and paths that it was made from, so it is made after installing, and again if the app is moved or
 * upgraded.
 */
public record ClassDataArchive(Path file) {
    /** Empty unless a launcher has set the archive's path. */
    public static Optional<ClassDataArchive> ofThisApp() {
        return Optional.ofNullable(System.getProperty("tidemark.archive"))
                .map(Path::of)
                .map(ClassDataArchive::new);
    }

    private Path jar() {
        return file.resolveSibling("tidemark.jar");
    }

    private Path markerFile() {
        return file.resolveSibling(file.getFileName() + ".made");
    }

    private String fingerprint() throws IOException {
        return jar().toRealPath() + " " + Files.getLastModifiedTime(jar()) + " " + Files.size(jar());
    }

    /** Whether creating it was attempted for this copy of the app. A failed attempt is not repeated at every start. */
    public boolean isCurrent() {
        try {
            return Files.readString(markerFile()).equals(fingerprint());
        } catch (IOException e) {
            return false;
        }
    }

    public boolean canBeMade() {
        return Files.isWritable(file.getParent());
    }

    /** Takes about a minute. Other copies of the app may start meanwhile. */
    public void make() {
        LocalFiles.writableFolder(requireNonNull(file.getParent()));
        Path temporary = file.resolveSibling(
                file.getFileName() + "." + ProcessHandle.current().pid());
        String fingerprint = Uncheck.get(this::fingerprint);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Uncheck.run(() -> {
            Process dump = new ProcessBuilder(
                            java,
                            "-Xshare:dump",
                            "-Xmx2g",
                            "-XX:+SuppressFatalErrorMessage",
                            "-XX:+UseG1GC",
                            "-XX:SharedClassListFile=" + file.resolveSibling("classes.txt"),
                            "-XX:SharedArchiveFile=" + temporary,
                            "-cp",
                            jar().toRealPath().toString())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                dump.destroyForcibly().onExit().join();
                temporary.toFile().setWritable(true);
                ScratchFolder.deleteQuietly(temporary);
            }));
            boolean succeeded = dump.onExit().join().exitValue() == 0;
            if (succeeded) {
                // Java leaves it read-only, and Windows can't replace a read-only file.
                temporary.toFile().setWritable(true);
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            }
            Files.writeString(markerFile(), fingerprint);
            if (!succeeded) {
                throw ErrorCode.ARCHIVE_FAILED.exception(file);
            }
        });
    }
}
