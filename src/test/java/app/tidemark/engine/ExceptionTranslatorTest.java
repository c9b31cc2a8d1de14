package app.tidemark.engine;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.ScanFilter;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.FileFilter;
import app.tidemark.model.VersionRange;
import app.tidemark.settings.JsonFile;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.remote.HadoopSettings;
import app.tidemark.testing.HandWrittenLog;
import app.tidemark.testing.TestSpark;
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

class ExceptionTranslatorTest {
    @TempDir
    Path root;

    @Test
    void onlyAnOperatingSystemErrorIsReportedAsIoAndRetried() {
        TidemarkException bug = ExceptionTranslator.translate(
                new IllegalStateException(new UTFDataFormatException("encoded string too long")));
        assertThat(bug.fullMessage())
                .contains("encoded string too long", "bug in Tidemark")
                .doesNotContain("drive");
        assertThat(bug.isTransient()).isFalse();
        TidemarkException drive =
                ExceptionTranslator.translate(catchThrowableOfType(IOException.class, () -> Files.readAllBytes(root)));
        assertThat(drive.nextStep()).contains("drive");
        assertThat(drive.isTransient()).isTrue();
    }

    @Test
    void aReadThatFailsForNoKnownCauseNamesItsVersionAndFile() throws IOException {
        Files.createFile(root.resolve("a.parquet"));
        HandWrittenLog written = HandWrittenLog.start(root).commit(HandWrittenLog.add("a.parquet"));
        try (RowStore store = new RowStore(TestSpark.SCRATCH)) {
            VersionReader reader = new VersionReader(TestSpark.ENGINE, written.read(), store, new Cancellation());
            FileFilter faulty = (version, index) -> {
                throw new IllegalStateException("a slip");
            };
            assertThat(assertProblem(
                                    "problem.read.bug",
                                    () -> reader.read(
                                            new ReadSplit(VersionRange.of(1), 0, false), faulty, ScanFilter.NONE))
                            .fullMessage())
                    .contains("version 1", written.file(1).toString(), "a slip", "bug in Tidemark");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsNamedByItsFolderWhetherTidemarkOrSparkWasWriting() throws IOException {
        Files.createSymbolicLink(root.resolve("state.json.tmp"), Path.of("/dev/full"));
        for (ThrowingCallable write : List.<ThrowingCallable>of(
                () -> new JsonFile(root.resolve("state.json"), 1).write(Map.of("a", 1)), () -> {
                    org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(
                            new LocalPath(root.resolve("state.json.tmp")).toHadoopString());
                    try (OutputStream out =
                            file.getFileSystem(HadoopSettings.configuration()).create(file)) {
                        out.write(new byte[1 << 20]);
                    }
                })) {
            Throwable failure = catchThrowableOfType(Throwable.class, write);
            assertThat(ExceptionTranslator.translate(new IllegalStateException("Task failed", failure))
                            .summary())
                    .isEqualTo("The disk that holds " + root + " is full.");
        }
    }
}
