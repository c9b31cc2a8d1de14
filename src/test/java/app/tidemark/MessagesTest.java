package app.tidemark;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.i18n.Text;
import app.tidemark.source.ConfigValues;
import app.tidemark.source.SourceKind;
import app.tidemark.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private static final ResourceBundle BUNDLE = ResourceBundle.getBundle(Text.BUNDLE);
    private static final List<SourceKind> KINDS = TestSpark.noSources().kinds();

    /** What the window asks of every kind of source. */
    private static final List<String> OF_EACH_KIND =
            List.of("title", "brief", "unit.counted", "slider", "slider.label", "position", "cut", "list");

    private static final List<String> ENDINGS =
            List.of(".next", ".label", ".reason", ".hint", ".counted", ".guarantee", ".text");

    private static String source() throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(Files.readString(file));
            }
        }
        return all.toString();
    }

    private static Set<String> literals() throws IOException {
        return Pattern.compile("\"([a-z]\\w*(?:\\.\\w+)*)\"")
                .matcher(source())
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }

    @Test
    void everyKeyThatTheSourceNamesExists() throws IOException {
        Set<String> groups =
                BUNDLE.keySet().stream().map(key -> key.split("\\.")[0]).collect(Collectors.toSet());
        Set<String> help = ResourceBundle.getBundle("app.tidemark.help").keySet();
        Stream<String> keys = literals().stream()
                .filter(text -> text.contains(".") && groups.contains(text.split("\\.")[0]) && !help.contains(text))
                .filter(text -> !text.matches("app\\.tidemark.*|spark\\.(?!starting|ready|failed|waiting|stopped).*"));
        assertThat(keys).isNotEmpty().allMatch(BUNDLE::containsKey);
    }

    @Test
    void everyMessageIsUsed() throws IOException {
        Set<String> used = literals();
        assertThat(BUNDLE.keySet())
                .allMatch(key -> used.contains(key)
                        || ENDINGS.stream()
                                .anyMatch(ending -> key.endsWith(ending)
                                        && used.contains(key.substring(0, key.length() - ending.length()))));
    }

    @Test
    void everyProblemNamesItsNextStep() {
        assertThat(BUNDLE.keySet().stream().filter(key -> key.startsWith("problem.") && !key.endsWith(".next")))
                .isNotEmpty()
                .allMatch(key -> BUNDLE.containsKey(key + ".next"));
    }

    @Test
    void everyMessageFormatsWithoutLosingAnApostropheOrAnArgument() {
        for (String key : BUNDLE.keySet()) {
            assertThat(BUNDLE.getString(key).replace("''", "")).as(key).doesNotContain("'");
            assertThat(Text.of(key, 2, 2, 2, 2)).as(key).doesNotContain("{");
        }
    }

    @Test
    void eachKindOfSourceHasTheMessagesThatItAndTheWindowNameAndNoOthers() throws IOException {
        Set<String> literals = literals();
        assertThat(KINDS).isNotEmpty().allSatisfy(kind -> {
            Set<String> wanted = new HashSet<>();
            OF_EACH_KIND.forEach(word -> wanted.add(kind.id() + "." + word));
            for (String key : literals) {
                if (key.startsWith(kind.id() + ".") && !key.equals("cosmos.oltp.changeFeed")) {
                    wanted.addAll(key.contains(".problem.") ? List.of(key, key + ".next") : List.of(key));
                }
            }
            kind.configFields(ConfigValues.NONE).stream()
                    .flatMap(
                            first -> first.choices().stream().map(choice -> ConfigValues.NONE.with(first.id(), choice)))
                    .flatMap(chosen -> kind.configFields(chosen).stream())
                    .forEach(question -> (question.choices().isEmpty() ? List.of("hint") : question.choices())
                            .forEach(word -> wanted.add(question.key() + "." + word)));
            assertThat(ResourceBundle.getBundle("app.tidemark.source." + kind.id() + ".messages")
                            .keySet())
                    .containsExactlyInAnyOrderElementsOf(wanted);
            assertThat(wanted)
                    .allSatisfy(key -> assertThat(Text.of(key, 2, 2, 2, 2)).doesNotContain("{"));
        });
    }

    @Test
    void noViewSpellsOutItsOwnText() throws IOException {
        assertThat(source())
                .doesNotContainPattern(
                        "(Ui\\.(label|fixed|paragraph|item)|setText|setPromptText|new (Label|Button|Tooltip|CheckBox))\\(\\s*\"\\p{L}");
    }
}
