package app.tidemark.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;

/**
 * Writes one-row update commits quickly, each with its own copy of a change file that Spark wrote. Spark itself would
 * take hours for ten thousand, and would compete for the processors with what is being measured.
 */
final class SmallCommitWriter {
    private final Path table;
    private final Path changeFile;
    private final String template;
    private long nextVersion = 1;

    private SmallCommitWriter(Path table, Path changeFile, String template) {
        this.table = table;
        this.changeFile = changeFile;
        this.template = template;
    }

    static SmallCommitWriter startAt(Path table, Path seed) throws IOException {
        Files.createDirectories(table.resolve("_change_data"));
        Files.createDirectories(table.resolve("_delta_log"));
        Files.write(
                commitFile(table, 0),
                Files.readAllLines(commitFile(seed, 0)).stream()
                        .filter(line -> !line.startsWith("{\"add\""))
                        .toList());
        String template = Files.readAllLines(commitFile(seed, 4)).stream()
                .filter(line -> line.startsWith("{\"commitInfo\"") || line.startsWith("{\"cdc\""))
                .collect(joining("\n"));
        String name = template.replaceFirst("(?s).*\"path\":\"([^\"]+)\".*", "$1");
        return new SmallCommitWriter(table, seed.resolve(name), template.replace(name, "FILE"));
    }

    private static Path commitFile(Path table, long version) {
        return table.resolve("_delta_log").resolve(String.format(Locale.ROOT, "%020d.json", version));
    }

    long nextVersion() {
        return nextVersion;
    }

    /** Writes a commit, and returns {@link System#nanoTime()} at the moment when it became visible. */
    long commit() throws IOException {
        String name = "_change_data/cdc-" + nextVersion + ".parquet";
        Files.copy(changeFile, table.resolve(name));
        Path draft = Files.writeString(
                table.resolve("_draft"),
                template.replace("FILE", name)
                        .replaceFirst("\"timestamp\":\\d+", "\"timestamp\":" + System.currentTimeMillis()));
        Files.move(draft, commitFile(table, nextVersion++), StandardCopyOption.ATOMIC_MOVE);
        return System.nanoTime();
    }
}
