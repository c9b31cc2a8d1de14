package app.tidemark.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.settings.AppFolders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run of a command, from its start to its exit.
 *
 * @param cpuMillis user and system time, over all of its threads
 * @param lines how many it printed
 * @param scratchBytes the most that its temporary folder held, sampled ten times a second
 */
record CommandRun(double cpuMillis, double wallMillis, long lines, long scratchBytes) {
    /** A diff that finds a difference exits with 4. */
    private static final String SUCCEEDED = "case ${PIPESTATUS[0]} in 0 | 4) ;; *) exit 1 ;; esac";

    private static final Pattern SHELL_TIME = Pattern.compile("(\\d+)m([\\d.]+)s");

    /** @param home an empty folder, which becomes Tidemark's own */
    static CommandRun of(ProcessBuilder command, Path home) throws IOException, InterruptedException {
        List<String> words =
                new ArrayList<>(List.of("bash", "-c", "set -e; \"$@\" | wc -l; " + SUCCEEDED + "; times", "bash"));
        words.addAll(command.command());
        Path errors = home.resolveSibling("errors.txt");
        ProcessBuilder timed =
                new ProcessBuilder(words).directory(home.toFile()).redirectError(errors.toFile());
        timed.environment().putAll(command.environment());
        timed.environment().putAll(Map.of("TIDEMARK_HOME", home.toString(), "LC_ALL", "C.UTF-8"));
        long start = System.nanoTime();
        Process process = timed.start();
        long scratch = 0;
        while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
            scratch = Math.max(scratch, sizeOf(AppFolders.under(home).scratch().toFile()));
        }
        double wall = (System.nanoTime() - start) / 1e6;
        if (process.exitValue() != 0) {
            throw new IllegalStateException(command.command() + " failed:\n" + Files.readString(errors));
        }
        List<String> output = process.inputReader(UTF_8).lines().toList();
        // The last line of "times" has the user and system time of the shell's children.
        double cpu = SHELL_TIME
                .matcher(output.get(2))
                .results()
                .mapToDouble(time -> Long.parseLong(time.group(1)) * 60e3 + Double.parseDouble(time.group(2)) * 1e3)
                .sum();
        return new CommandRun(cpu, wall, Long.parseLong(output.get(0).strip()), scratch);
    }

    /** Files may vanish meanwhile, which the libraries' methods take for an error. */
    private static long sizeOf(File file) {
        File[] entries = file.listFiles();
        return entries == null
                ? file.length()
                : Stream.of(entries).mapToLong(CommandRun::sizeOf).sum();
    }
}
