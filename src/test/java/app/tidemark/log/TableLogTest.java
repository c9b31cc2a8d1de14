package app.tidemark.log;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Commit;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Gap;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionResolver;
import app.tidemark.model.VersionSpec;
import app.tidemark.storage.LocalFiles;
import app.tidemark.testing.HandWrittenLog;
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
    private static final String WRITE = HandWrittenLog.info("WRITE", Instant.parse("2024-01-01T00:00:00Z"));

    @TempDir
    Path root;

    private static List<FeedCoverage> coverage(Timeline timeline) {
        return timeline.commits().stream().map(Commit::coverage).toList();
    }

    @Test
    void theEnablingCommitIsRecordedAndTheDisablingOneIsNot() throws IOException {
        HandWrittenLog log = new HandWrittenLog(root)
                .commit(HandWrittenLog.PROTOCOL, HandWrittenLog.metadata(""))
                .commit(HandWrittenLog.metadata("\"delta.enableChangeDataCapture\":\"TRUE\""))
                .commit(WRITE)
                .commit(HandWrittenLog.metadata(
                        "\"delta.enableChangeDataCapture\":\"true\",\"delta.enableChangeDataFeed\":\"false\""));
        assertThat(coverage(log.read()))
                .containsExactly(FeedCoverage.OFF, FeedCoverage.RECORDED, FeedCoverage.RECORDED, FeedCoverage.OFF);
        assertThat(new TableStatusPoller(log.table()).refresh()).isEqualTo(new TableStatusPoller.Status(3, false));
    }

    @Test
    void aVersionIsGoneWhenAFileIsMissingEvenIfNoCommitSaysSo() throws IOException {
        Path file = Files.createFile(
                Files.createDirectories(root.resolve("city=São Paulo+a%2Fb")).resolve("one.parquet"));
        HandWrittenLog written = HandWrittenLog.start(root)
                .commit(WRITE, HandWrittenLog.add("city=S%C3%A3o%20Paulo+a%252Fb/one.parquet"))
                .commit(WRITE, HandWrittenLog.add(file.toUri().toString()));
        TableLog log = new TableLog(written.table());
        assertThat(coverage(log.refresh())).containsOnly(FeedCoverage.RECORDED);
        Files.delete(file);
        assertThat(log.verify(new VersionRange(0, 2)).gaps(new VersionRange(0, 2), false))
                .containsExactly(new Gap(new VersionRange(1, 2), FeedCoverage.VACUUMED));
    }

    @Test
    void newCommitsAreAddedAndAnUnchangedLogGivesTheSameTimeline() throws IOException {
        HandWrittenLog written = HandWrittenLog.start(root);
        Files.writeString(written.logFolder().resolve("._00000000000000000001.json"), "litter");
        TableLog log = new TableLog(written.table());
        Timeline first = log.refresh();
        assertThat(log.refresh()).isSameAs(first);
        written.commit(WRITE);
        assertThat(log.refresh().versions()).isEqualTo(new VersionRange(0, 1));
        assertThat(log.refresh().isContinuationOf(first)).isTrue();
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
        HandWrittenLog written = HandWrittenLog.start(root);
        TableLog log = new TableLog(written.table());
        log.refresh();
        written.commit(content).commit(WRITE);
        assertThat(coverage(log.refresh()))
                .containsExactly(FeedCoverage.RECORDED, FeedCoverage.UNLOGGED, FeedCoverage.UNLOGGED);
        assertThat(assertProblem("problem.log.corrupt", log.refresh()::requireIntact)
                        .summary())
                .contains("version 1", written.file(1).toString());
        Files.writeString(written.file(1), WRITE);
        assertThat(log.refresh().requireIntact().latest().version()).isEqualTo(2);
    }

    @Test
    void aMissingCommitADeletedTableAndAnEmptyLogEachHaveTheirMessage() throws IOException {
        HandWrittenLog written =
                HandWrittenLog.start(root.resolve("t")).commit(WRITE).commit(WRITE);
        TableLog open = new TableLog(written.table());
        open.refresh();
        Files.delete(written.file(1));
        assertProblem("problem.log.missingCommit", written.read()::requireIntact);
        LocalFiles.deleteTree(written.path());
        assertProblem("problem.table.gone", open::refresh);
        assertProblem("problem.log.empty", new HandWrittenLog(root.resolve("t"))::read);
    }

    @Test
    void rowsThatADeleteOnlyCopiedAreNotDrawnAsInserts() throws IOException {
        HandWrittenLog written = HandWrittenLog.start(root)
                .commit(
                        HandWrittenLog.info("DELETE", Instant.now()),
                        HandWrittenLog.add("copied.parquet"),
                        "{\"cdc\":{\"path\":\"change.parquet\"}}");
        assertThat(written.read().latest().estimate()).isEqualTo(ChangeOperation.DELETE.countOfOne());
    }

    @Test
    void aStrayVersionNumberIsRefusedAtOnce() throws IOException {
        HandWrittenLog written = HandWrittenLog.start(root);
        Files.writeString(written.file(99_999_999_999L), WRITE);
        assertProblem("problem.log.tooManyVersions", written::read);
    }

    @ParameterizedTest
    @CsvSource({"teleportation, problem.table.feature", "catalogManaged, problem.table.catalog"})
    void aTableThatCannotBeReadSaysWhy(String feature, String key) throws IOException {
        String protocol =
                "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"F\"],\"writerFeatures\":[\"F\"]}}";
        assertProblem(key, HandWrittenLog.start(root).commit(protocol.replace("\"F\"", '"' + feature + '"'))::read);
    }

    @Test
    void filesAtAnAddressThatTheUserNeverGaveAreNotVisited() throws IOException {
        assertProblem(
                "problem.table.remoteFiles",
                HandWrittenLog.start(root).commit(HandWrittenLog.add("nosuchscheme://bucket/part.parquet"))::read);
    }

    @Test
    void aCopiedCommitUsesTheWritersTimestampAndANewOneUsesDeltasTimestamp() throws IOException {
        HandWrittenLog written = new HandWrittenLog(root)
                .commit(WRITE, HandWrittenLog.PROTOCOL, HandWrittenLog.metadata(""))
                .commit(HandWrittenLog.info("WRITE", Instant.parse("2025-01-01T00:00:00Z")));
        Files.setLastModifiedTime(written.file(0), FileTime.from(Instant.parse("2024-06-01T00:00:00Z")));
        Files.setLastModifiedTime(written.file(1), FileTime.from(Instant.parse("2025-01-01T00:00:02Z")));
        assertThat(written.read().commits())
                .extracting(commit -> commit.time() + " " + commit.deltaTime())
                .containsExactly(
                        "2024-01-01T00:00:00Z 2024-06-01T00:00:00Z", "2025-01-01T00:00:02Z 2025-01-01T00:00:02Z");
    }

    @Test
    void commitTimestampsAreMadeMonotonicOverAHundredVersionsOnly() throws IOException {
        HandWrittenLog written = HandWrittenLog.start(root);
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
        HandWrittenLog written = HandWrittenLog.start(root).commit(protocol.replace("\"F\"", "\"appendOnly\""));
        TableStatusPoller glance = new TableStatusPoller(written.table());
        assertThat(glance.refresh().feedOn()).isFalse();
        written.commit(protocol.replace("\"F\"", "\"changeDataFeed\""));
        assertThat(glance.refresh().feedOn()).isTrue();
        assertThat(coverage(written.read()))
                .containsExactly(FeedCoverage.RECORDED, FeedCoverage.OFF, FeedCoverage.RECORDED);
    }

    @Test
    void aRangeBeginsAfterVacuumedVersionsThoughACommitWithoutRowsComesBeforeThem() throws IOException {
        Files.createFile(root.resolve("kept.parquet"));
        Timeline timeline = HandWrittenLog.start(root)
                .commit(WRITE, HandWrittenLog.add("gone.parquet"))
                .commit(HandWrittenLog.info("OPTIMIZE", Instant.now()))
                .commit(WRITE, HandWrittenLog.add("gone too.parquet"))
                .commit(WRITE, HandWrittenLog.add("kept.parquet"))
                .read();
        assertThat(VersionResolver.resolve(timeline, VersionSpec.EARLIEST, VersionSpec.LATEST))
                .isEqualTo(VersionRange.of(4));
    }

    @Test
    void aFailureWhileReadingNewCommitsKeepsWhatWasRead() throws IOException {
        HandWrittenLog written = HandWrittenLog.start(root).commit(WRITE).commit(WRITE);
        TableLog log = new TableLog(written.table());
        Commit known = log.refresh().at(1);
        // A folder in place of a commit file gives an I/O error, like a stalled drive.
        Files.createDirectory(written.commit(WRITE).file(4));
        assertThat(ExceptionTranslator.translate(catchThrowableOfType(Exception.class, log::refresh))
                        .isTransient())
                .isTrue();
        Files.delete(written.file(4));
        written.commit(WRITE);
        assertThat(log.refresh().versions()).isEqualTo(new VersionRange(0, 4));
        assertThat(log.refresh().at(1)).isSameAs(known);
    }
}
