package app.tidemark.log;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Gap;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.LocalFiles;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.delta.TableFeature;
import org.apache.spark.sql.delta.TableFeature$;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.jdk.javaapi.CollectionConverters;

/** These fail when an upgrade of Delta changes what {@link KernelInternals} and {@link TableFeatures} rely on. */
class KernelInternalsTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"classic", "v2"})
    void aCleanedLogIsReadFromItsFirstCheckpoint(String policy) throws IOException {
        TestTable table = TestTable.create(
                root.resolve("a [b] %20 #é"),
                "id INT, `a b` STRUCT<`x y`: INT>, part STRING",
                "part",
                TestTable.MAPPED + ", 'delta.checkpointInterval' = '2', 'delta.checkpointPolicy' = '" + policy + "'");
        table.insert("(1, NULL, 'p')").insert("(2, NULL, 'p')").insert("(3, NULL, 'p')");
        TableDefinition whole = table.timeline().table();
        for (String name : LocalFiles.namesIn(table.logFolder())) {
            if (name.endsWith(".crc") || name.equals("0".repeat(20) + ".json")) {
                Files.delete(table.logFolder().resolve(name));
            }
        }
        Timeline cleaned = table.timeline();
        assertThat(cleaned.table()).isEqualTo(whole);
        assertThat(cleaned.gaps(new VersionRange(0, 3), false))
                .containsExactly(new Gap(new VersionRange(0, 1), FeedCoverage.UNLOGGED));
        assertThat(table.listChanges(ViewKind.RAW, 0, 3)).containsExactly("2 insert 2,null,p", "3 insert 3,null,p");
        assertThat(new TableStatusPoller(table.location()).refresh()).isEqualTo(new TableStatusPoller.Status(3, true));
    }

    @Test
    void aVersionNeedsItsDeletionVectorsToo() throws IOException {
        TestTable table = TestTable.create(
                        root, "id INT", "", TestTable.FEED_ON + ", 'delta.enableDeletionVectors' = 'true'")
                .insert("1, 2")
                .sql("DELETE FROM $T WHERE id = 1");
        assertThat(table.timeline().latest().coverage()).isEqualTo(FeedCoverage.RECORDED);
        try (Stream<Path> files = Files.walk(root)) {
            Files.delete(files.filter(file -> file.toString().endsWith(".bin"))
                    .findFirst()
                    .orElseThrow());
        }
        assertThat(table.log().verify(new VersionRange(0, 2)).gaps(new VersionRange(0, 2), false))
                .containsExactly(new Gap(VersionRange.of(2), FeedCoverage.VACUUMED));
    }

    @Test
    void theListsOfFeaturesAreDeltasOwn() {
        Map<Boolean, Set<String>> deltas =
                CollectionConverters.asJava(TableFeature$.MODULE$.allSupportedFeaturesMap()).values().stream()
                        // Adaptive metadata is a preview that Tidemark does not read.
                        .filter(feature -> !TableFeatures.CATALOG.contains(feature.name())
                                && !feature.name().startsWith("adaptiveMetadata"))
                        .collect(Collectors.partitioningBy(
                                TableFeature::isReaderWriterFeature,
                                Collectors.mapping(TableFeature::name, Collectors.toSet())));
        assertThat(deltas).isEqualTo(Map.of(true, TableFeatures.READER, false, TableFeatures.WRITER_ONLY));
    }
}
