package app.tidemark.teach.lesson;

import static java.util.Objects.requireNonNull;

import app.tidemark.model.Language;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A lesson, in one language.
 *
 * @param source the name of its file
 * @param setup the SQL that creates the playground before the first step; empty for the default playground
 */
public record Lesson(String source, String title, String about, List<Script> setup, List<Step> steps) {
    private static final List<String> BUILT_IN = List.of(
            "1-switch-on",
            "2-change-types",
            "3-ranges",
            "4-on-disk",
            "5-stream",
            "6-batches",
            "7-sinks",
            "8-what-breaks");

    public static List<Lesson> builtIn(Language language) {
        return BUILT_IN.stream()
                .map(name -> {
                    try (InputStream in = requireNonNull(
                            Lesson.class.getResourceAsStream("/app/tidemark/lessons/" + name + ".yaml"))) {
                        return LessonFile.read(name + ".yaml", in, language);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .toList();
    }

    /** All the SQL in the lesson. */
    Stream<Script> scripts() {
        return Stream.concat(
                setup.stream(),
                steps.stream()
                        .flatMap(step -> Stream.concat(
                                step.sql().stream(),
                                Stream.ofNullable(step.claims().get(Claim.HOLDS)))));
    }
}
