package app.tidemark.engine;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.changes.read.Span;
import app.tidemark.changes.read.SpanReader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.model.Cancellation;
import app.tidemark.model.FileChoice;
import app.tidemark.model.Problem;
import app.tidemark.model.VersionRange;
import app.tidemark.settings.JsonFile;
import app.tidemark.storage.hadoop.HadoopFiles;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.WrittenLog;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FailuresTest {
    @TempDir
    Path root;

    @Test
    void onlyAnOperatingSystemErrorIsReportedAsIoAndRetried() {
        Problem bug =
                Failures.explain(new IllegalStateException(new UTFDataFormatException("encoded string too long")));
        assertThat(bug.inFull())
                .contains("encoded string too long", "bug in Tidemark")
                .doesNotContain("drive");
        assertThat(bug.isTransient()).isFalse();
        Problem drive = Failures.explain(catchThrowableOfType(IOException.class, () -> Files.readAllBytes(root)));
        assertThat(drive.nextStep()).contains("drive");
        assertThat(drive.isTransient()).isTrue();
    }

    @Test
    void aReadThatFailsForNoKnownCauseNamesItsVersionAndFile() throws IOException {
        Files.createFile(root.resolve("a.parquet"));
        WrittenLog written = WrittenLog.start(root).commit(WrittenLog.add("a.parquet"));
        try (RowStore store = new RowStore(TestSpark.SCRATCH)) {
            SpanReader reader = new SpanReader(TestSpark.ENGINE, written.read(), store, new Cancellation());
            FileChoice faulty = (version, index) -> {
                throw new IllegalStateException("a slip");
            };
            assertThat(assertProblem(
                                    "problem.read.bug",
                                    () -> reader.read(
                                            new Span(VersionRange.of(1), 0, false), faulty, SpanReader.Narrowing.NONE))
                            .inFull())
                    .contains("version 1", written.file(1).toString(), "a slip", "bug in Tidemark");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsNamedByItsFolderWhetherTidemarkOrSparkWasWriting() throws IOException {
        Files.createSymbolicLink(root.resolve("state.json.tmp"), Path.of("/dev/full"));
        for (ThrowingCallable write : List.<ThrowingCallable>of(
                () -> new JsonFile(root.resolve("state.json"), 1).write(Map.of("a", 1)), () -> {
                    org.apache.hadoop.fs.Path file =
                            new org.apache.hadoop.fs.Path(HadoopFiles.nameOf(root.resolve("state.json.tmp")));
                    try (OutputStream out =
                            file.getFileSystem(HadoopFiles.configuration()).create(file)) {
                        out.write(new byte[1 << 20]);
                    }
                })) {
            Throwable failure = catchThrowableOfType(Throwable.class, write);
            assertThat(Failures.explain(new IllegalStateException("Task failed", failure))
                            .what())
                    .isEqualTo("The disk that holds " + root + " is full.");
        }
    }
}
