package app.tidemark.settings;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.error.TidemarkException;
import app.tidemark.testing.TestSpark;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EngineSettingsTest {
    @ParameterizedTest
    @ValueSource(strings = {"spark://box:7077", "BOX", " \"Spark://box:7077/\" ", "box:7077"})
    void aMasterMayLeaveOutItsSchemeAndPort(String typed) {
        assertThat(EngineSettings.parseMaster(typed)).isEqualTo("spark://box:7077");
    }

    @Test
    void propertiesMayBePastedFromAFileOrACommand() {
        assertThat(SparkEngine.parseProperties("""
# tuning
spark.a   1

--conf "spark.b=x y" \\
spark.c: 'z'
"""))
                .isEqualTo(Map.of("spark.a", "1", "spark.b", "x y", "spark.c", "z"));
    }

    @ParameterizedTest
    @CsvSource({
        "shuffle=8, is not a Spark property",
        "spark.sql.files.ignoreMissingFiles=true, Tidemark sets",
        "spark.master=local, Tidemark sets",
        "spark.authenticate.secret=hunter2, looks like a secret",
        "spark.a=2, is given twice",
        "spark.sql.shuffle.partitions=many, spark.sql.shuffle.partitions=many",
        "spark.sql.session.timeZone=Mars/Olympus, spark.sql.session.timeZone=Mars/Olympus",
        "spark.task.cpus=two, spark.task.cpus=two"
    })
    void aPropertyThatWouldDoHarmIsRefusedWithItsLine(String typed, String cause) {
        assertThat(catchThrowableOfType(
                                TidemarkException.class,
                                () -> SparkEngine.parseProperties("# tuning\nspark.a=1\n" + typed))
                        .fullMessage())
                .startsWith("Line 3")
                .contains(cause)
                .doesNotContain("hunter2");
    }

    @Test
    void aFaultyValueFromTheSettingsFileIsNamedBeforeSparkStarts() {
        try (SparkEngine engine = TestSpark.engine(Map.of())) {
            engine.useSettings(new EngineSettings("", 0, 0, Map.of("spark.sql.session.timeZone", "Mars/Olympus")));
            assertThat(assertProblem("problem.engine.value", engine::sessionZone)
                            .summary())
                    .contains("timeZone=Mars/Olympus");
            assertProblem("problem.engine.value", () -> engine.session(new Cancellation()));
        }
    }

    @Test
    void aSecretComesFromTheEnvironment() {
        EngineSettings settings =
                new EngineSettings("", 0, 0, SparkEngine.parseProperties("spark.authenticate.secret=${env:SHARED}"));

        assertThat(settings.propertiesIn(Map.of("SHARED", "a$1"))).containsValue("a$1");
        assertProblem("problem.engine.variable", () -> settings.propertiesIn(Map.of()));
    }
}
