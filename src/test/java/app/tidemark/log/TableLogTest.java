package app.tidemark.log;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.engine.Failures;
import app.tidemark.model.Commit;
import app.tidemark.model.Coverage;
import app.tidemark.model.Effect;
import app.tidemark.model.Gap;
import app.tidemark.model.Position;
import app.tidemark.model.Ranges;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.storage.LocalFiles;
import app.tidemark.testing.WrittenLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableLogTest {
    private static final String WRITE = WrittenLog.info("WRITE", Instant.parse("2024-01-01T00:00:00Z"));

    @TempDir
    Path root;

    private static List<Coverage> coverage(Timeline timeline) {
        return timeline.commits().stream().map(Commit::coverage).toList();
    }

    @Test
    void theEnablingCommitIsRecordedAndTheDisablingOneIsNot() throws IOException {
        WrittenLog log = new WrittenLog(root)
                .commit(WrittenLog.PROTOCOL, WrittenLog.metadata(""))
                .commit(WrittenLog.metadata("\"delta.enableChangeDataCapture\":\"TRUE\""))
                .commit(WRITE)
                .commit(WrittenLog.metadata(
                        "\"delta.enableChangeDataCapture\":\"true\",\"delta.enableChangeDataFeed\":\"false\""));
        assertThat(coverage(log.read()))
                .containsExactly(Coverage.OFF, Coverage.RECORDED, Coverage.RECORDED, Coverage.OFF);
        assertThat(new TableGlance(log.table()).refresh()).isEqualTo(new TableGlance.Status(3, false));
    }

    @Test
    void aVersionIsGoneWhenAFileIsMissingEvenIfNoCommitSaysSo() throws IOException {
        Path file = Files.createFile(
                Files.createDirectories(root.resolve("city=São Paulo+a%2Fb")).resolve("one.parquet"));
        WrittenLog written = WrittenLog.start(root)
                .commit(WRITE, WrittenLog.add("city=S%C3%A3o%20Paulo+a%252Fb/one.parquet"))
                .commit(WRITE, WrittenLog.add(file.toUri().toString()));
        TableLog log = new TableLog(written.table());
        assertThat(coverage(log.refresh())).containsOnly(Coverage.RECORDED);
        Files.delete(file);
        assertThat(log.verify(new VersionRange(0, 2)).gaps(new VersionRange(0, 2), false))
                .containsExactly(new Gap(new VersionRange(1, 2), Coverage.VACUUMED));
    }

    @Test
    void newCommitsAreAddedAndAnUnchangedLogGivesTheSameTimeline() throws IOException {
        WrittenLog written = WrittenLog.start(root);
        Files.writeString(written.table().logFolder().resolve("._00000000000000000001.json"), "litter");
        TableLog log = new TableLog(written.table());
        Timeline first = log.refresh();
        assertThat(log.refresh()).isSameAs(first);
        written.commit(WRITE);
        assertThat(log.refresh().versions()).isEqualTo(new VersionRange(0, 1));
        assertThat(log.refresh().continues(first)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"add\":{\"path\":",
                "",
                "[1]",
                "{} {}",
                "{\n}",
                "null",
                "\0\0\0\0\0\0\0\0",
                "{\"add\":{\"dataChange\":true}}"
            })
    void aCorruptCommitIsNamedAndTheLogRecoversOnceItIsMended(String content) throws IOException {
        WrittenLog written = WrittenLog.start(root);
        TableLog log = new TableLog(written.table());
        log.refresh();
        written.commit(content).commit(WRITE);
        assertThat(coverage(log.refresh())).containsExactly(Coverage.RECORDED, Coverage.UNLOGGED, Coverage.UNLOGGED);
        assertThat(assertProblem("problem.log.corrupt", log.refresh()::requireIntact)
                        .what())
                .contains("version 1", written.file(1).toString());
        Files.writeString(written.file(1), WRITE);
        assertThat(log.refresh().requireIntact().latest().version()).isEqualTo(2);
    }

    @Test
    void aMissingCommitADeletedTableAndAnEmptyLogEachHaveTheirMessage() throws IOException {
        WrittenLog written = WrittenLog.start(root.resolve("t")).commit(WRITE).commit(WRITE);
        TableLog open = new TableLog(written.table());
        open.refresh();
        Files.delete(written.file(1));
        assertProblem("problem.log.missingCommit", written.read()::requireIntact);
        LocalFiles.deleteTree(written.table().path());
        assertProblem("problem.table.gone", open::refresh);
        assertProblem("problem.log.empty", new WrittenLog(root.resolve("t"))::read);
    }

    @Test
    void rowsThatADeleteOnlyCopiedAreNotDrawnAsInserts() throws IOException {
        WrittenLog written = WrittenLog.start(root)
                .commit(
                        WrittenLog.info("DELETE", Instant.now()),
                        WrittenLog.add("copied.parquet"),
                        "{\"cdc\":{\"path\":\"change.parquet\"}}");
        assertThat(written.read().latest().estimate()).isEqualTo(Effect.DELETE.once());
    }

    @Test
    void aStrayVersionNumberIsRefusedAtOnce() throws IOException {
        WrittenLog written = WrittenLog.start(root);
        Files.writeString(written.file(99_999_999_999L), WRITE);
        assertProblem("problem.log.tooManyVersions", written::read);
    }

    @ParameterizedTest
    @CsvSource({"teleportation, problem.table.feature", "catalogManaged, problem.table.catalog"})
    void aTableThatCannotBeReadSaysWhy(String feature, String key) throws IOException {
        String protocol =
                "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"F\"],\"writerFeatures\":[\"F\"]}}";
        assertProblem(key, WrittenLog.start(root).commit(protocol.replace("\"F\"", '"' + feature + '"'))::read);
    }

    @Test
    void filesAtAnAddressThatTheUserNeverGaveAreNotVisited() throws IOException {
        assertProblem(
                "problem.table.remoteFiles",
                WrittenLog.start(root).commit(WrittenLog.add("nosuchscheme://bucket/part.parquet"))::read);
    }

    @Test
    void aCopiedCommitUsesTheWritersTimestampAndANewOneUsesDeltasTimestamp() throws IOException {
        WrittenLog written = new WrittenLog(root)
                .commit(WRITE, WrittenLog.PROTOCOL, WrittenLog.metadata(""))
                .commit(WrittenLog.info("WRITE", Instant.parse("2025-01-01T00:00:00Z")));
        Files.setLastModifiedTime(written.file(0), FileTime.from(Instant.parse("2024-06-01T00:00:00Z")));
        Files.setLastModifiedTime(written.file(1), FileTime.from(Instant.parse("2025-01-01T00:00:02Z")));
        assertThat(written.read().commits())
                .extracting(commit -> commit.time() + " " + commit.deltaTime())
                .containsExactly(
                        "2024-01-01T00:00:00Z 2024-06-01T00:00:00Z", "2025-01-01T00:00:02Z 2025-01-01T00:00:02Z");
    }

    @Test
    void commitTimestampsAreMadeMonotonicOverAHundredVersionsOnly() throws IOException {
        WrittenLog written = WrittenLog.start(root);
        Instant past = Instant.parse("2024-06-01T00:00:00Z");
        Instant future = Instant.parse("2031-01-01T00:00:00Z");
        Files.setLastModifiedTime(written.file(0), FileTime.from(future));
        for (int version = 1; version <= 102; version++) {
            Files.setLastModifiedTime(written.commit(WRITE).file(version), FileTime.from(past.plusSeconds(version)));
        }
        assertThat(written.read().commits(new VersionRange(100, 102)))
                .extracting(Commit::deltaTime)
                .containsExactly(future.plusMillis(100), past.plusSeconds(101), past.plusSeconds(102));
    }

    @Test
    void theFeedIsOffWhileTheProtocolLacksItsFeature() throws IOException {
        String protocol = "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":7,\"writerFeatures\":[\"F\"]}}";
        WrittenLog written = WrittenLog.start(root).commit(protocol.replace("\"F\"", "\"appendOnly\""));
        TableGlance glance = new TableGlance(written.table());
        assertThat(glance.refresh().feedOn()).isFalse();
        written.commit(protocol.replace("\"F\"", "\"changeDataFeed\""));
        assertThat(glance.refresh().feedOn()).isTrue();
        assertThat(coverage(written.read())).containsExactly(Coverage.RECORDED, Coverage.OFF, Coverage.RECORDED);
    }

    @Test
    void aRangeBeginsAfterVacuumedVersionsThoughACommitWithoutRowsComesBeforeThem() throws IOException {
        Files.createFile(root.resolve("kept.parquet"));
        Timeline timeline = WrittenLog.start(root)
                .commit(WRITE, WrittenLog.add("gone.parquet"))
                .commit(WrittenLog.info("OPTIMIZE", Instant.now()))
                .commit(WRITE, WrittenLog.add("gone too.parquet"))
                .commit(WRITE, WrittenLog.add("kept.parquet"))
                .read();
        assertThat(Ranges.resolve(timeline, Position.EARLIEST, Position.LATEST)).isEqualTo(VersionRange.of(4));
    }

    @Test
    void aFailureWhileReadingNewCommitsKeepsWhatWasRead() throws IOException {
        WrittenLog written = WrittenLog.start(root).commit(WRITE).commit(WRITE);
        TableLog log = new TableLog(written.table());
        Commit known = log.refresh().at(1);
        // A folder in place of a commit file gives an I/O error, like a stalled drive.
        Files.createDirectory(written.commit(WRITE).file(4));
        assertThat(Failures.explain(catchThrowableOfType(Exception.class, log::refresh))
                        .isTransient())
                .isTrue();
        Files.delete(written.file(4));
        written.commit(WRITE);
        assertThat(log.refresh().versions()).isEqualTo(new VersionRange(0, 4));
        assertThat(log.refresh().at(1)).isSameAs(known);
    }
}
