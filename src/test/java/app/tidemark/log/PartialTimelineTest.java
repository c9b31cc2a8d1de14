package app.tidemark.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.Gap;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionResolver;
import app.tidemark.model.VersionSpec;
import app.tidemark.parse.VersionSpecParser;
import app.tidemark.storage.LocalPath;
import app.tidemark.testing.HandWrittenLog;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A timeline that starts at a checkpoint must say the same of its commits as the whole log does. */
class PartialTimelineTest {
    private static final Cancellation NEVER = new Cancellation();
    private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");
    private static final int COMMITS = 200;

    /** A log whose commits are an hour apart, and some of whose versions have a checksum file. */
    private static HandWrittenLog randomLog(Path folder, Random random) throws IOException {
        HandWrittenLog log = new HandWrittenLog(folder);
        String metadata = "";
        for (int version = 0; version < COMMITS; version++) {
            boolean redefines = version == 0 || random.nextInt(15) == 0;
            if (redefines) {
                metadata = HandWrittenLog.metadata("\"delta.enableChangeDataFeed\":\"" + (random.nextInt(4) > 0) + "\"")
                        .replace("long", random.nextBoolean() ? "long" : "string");
            }
            if (random.nextInt(10) > 0) {
                Files.createFile(folder.resolve(version + ".parquet"));
            }
            log.commit(
                    HandWrittenLog.info(
                            random.nextInt(20) == 0 ? "RESTORE" : "WRITE", START.plus(Duration.ofHours(version))),
                    version == 0 ? HandWrittenLog.PROTOCOL : "",
                    redefines ? metadata : "",
                    HandWrittenLog.add(version + ".parquet"));
            // Equal file times, so that Delta's timestamp of a commit depends on those before it.
            Files.setLastModifiedTime(log.file(version), FileTime.from(START.minusSeconds(3_600 - version / 30)));
            if (random.nextInt(6) == 0) {
                Files.writeString(
                        log.table().logFile(version, ".crc").local().orElseThrow(),
                        metadata.replace("metaData", "metadata").replaceFirst("}$", ",")
                                + HandWrittenLog.PROTOCOL.substring(1));
            }
        }
        return log;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void anyRangeHasTheSameCommitsAsInTheWholeLog(long seed, @TempDir Path root) throws IOException {
        Random random = new Random(seed + Long.getLong("seed", 0));
        HandWrittenLog log = randomLog(root, random);
        if (seed == 3) {
            Files.delete(log.file(120));
        }
        Timeline whole = log.read();
        int partial = 0;
        for (int i = 0; i < 40; i++) {
            int first = random.nextInt(COMMITS);
            int last = Math.min(COMMITS - 1, first + random.nextInt(5));
            VersionSpecParser parser = VersionSpecParser.inLocalTime();
            boolean byTime = random.nextInt(3) == 0 && first < 120;
            VersionSpec from =
                    parser.parse(byTime ? START.plus(Duration.ofHours(first)).toString() : "" + first);
            VersionSpec to = parser.parse(random.nextInt(4) == 0 ? "latest" : "" + last);
            Timeline read = new TableLog(log.table()).read(from, to, NEVER);
            VersionRange range = VersionResolver.resolve(whole, from, to);
            assertThat(VersionResolver.resolve(read, from, to)).isEqualTo(range);
            assertThat(read.commits(range)).as("%s to %s", from, to).isEqualTo(whole.commits(range));
            assertThat(read.columns(range)).isEqualTo(whole.columns(range));
            partial += read.isPartial() ? 1 : 0;
        }
        assertThat(partial).isGreaterThan(2);
    }

    @Test
    void theNewestCommitsComeFromACheckpointWithoutReadingTheOthers(@TempDir Path root) throws IOException {
        TestTable table = TestTable.create(
                        root.resolve("t"),
                        "id INT, `a b` STRUCT<c: DATE>",
                        "id",
                        TestTable.MAPPED + ", 'delta.checkpointInterval' = '1'")
                .insert("(1, NULL)");
        TableDefinition expected = table.timeline().table();
        HandWrittenLog written = new HandWrittenLog(table.path());
        for (int version = 2; version < 100; version++) {
            written.commit(version == 50 ? "damaged" : HandWrittenLog.info("WRITE", Instant.now()));
        }
        Path checkpoint = Files.copy(table.logFile(1, ".checkpoint.parquet"), table.logFile(70, ".checkpoint.parquet"));
        assertThat(CheckpointReader.definitionIn(List.of(new LocalPath(checkpoint))))
                .contains(expected);

        TableLog log = new TableLog(written.table());
        Timeline recent = log.refreshRecent(NEVER);
        assertThat(recent.versions()).isEqualTo(new VersionRange(71, 99));
        assertThatThrownBy(() -> recent.gaps(new VersionRange(60, 99), false))
                .isInstanceOf(IllegalStateException.class);
        written.commit(HandWrittenLog.info("WRITE", Instant.now()));
        assertThat(log.poll(NEVER).versions()).isEqualTo(new VersionRange(71, 100));
        assertThat(log.verifyIfDue(new VersionRange(80, 100), NEVER).isPartial())
                .isTrue();

        Timeline whole = log.readOlder(NEVER);
        assertThat(whole.isContinuationOf(recent)).isTrue();
        assertThat(whole.gaps(whole.versions(), false))
                .extracting(Gap::versions)
                .containsExactly(new VersionRange(50, 69));
        assertThat(log.refreshRecent(NEVER)).isSameAs(whole);
    }
}
