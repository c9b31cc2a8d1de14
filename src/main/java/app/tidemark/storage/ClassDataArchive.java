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
 * The installed app's class-data archive, which lets Java start in a fraction of the time. It holds only for the place and
 * the very files that it was made from, so it is made after installing, and again if the app is moved or upgraded.
 */
public record ClassDataArchive(Path file) {
    /** Nothing unless a launcher has named one. */
    public static Optional<ClassDataArchive> ofThisApp() {
        return Optional.ofNullable(System.getProperty("tidemark.archive"))
                .map(Path::of)
                .map(ClassDataArchive::new);
    }

    private Path jar() {
        return file.resolveSibling("tidemark.jar");
    }

    private Path stamp() {
        return file.resolveSibling(file.getFileName() + ".made");
    }

    private String fingerprint() throws IOException {
        return jar().toRealPath() + " " + Files.getLastModifiedTime(jar()) + " " + Files.size(jar());
    }

    /** Whether it was tried for this copy of the app, so that one that fails is not tried at every start. */
    public boolean isCurrent() {
        try {
            return Files.readString(stamp()).equals(fingerprint());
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
        Path draft = file.resolveSibling(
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
                            "-XX:SharedArchiveFile=" + draft,
                            "-cp",
                            jar().toRealPath().toString())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                dump.destroyForcibly().onExit().join();
                discard(draft);
            }));
            boolean made = dump.onExit().join().exitValue() == 0;
            if (made) {
                // Java leaves it read-only, and Windows replaces no such file.
                draft.toFile().setWritable(true);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
            Files.writeString(stamp(), fingerprint);
            if (!made) {
                throw ErrorCode.ARCHIVE_FAILED.exception(file);
            }
        });
    }

    private static void discard(Path draft) {
        draft.toFile().setWritable(true);
        ScratchFolder.deleteQuietly(draft);
    }
}
