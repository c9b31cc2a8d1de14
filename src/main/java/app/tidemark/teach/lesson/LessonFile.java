package app.tidemark.teach.lesson;

import static java.util.stream.Collectors.joining;

import app.tidemark.engine.Failures;
import app.tidemark.model.Destination;
import app.tidemark.model.Language;
import app.tidemark.model.PositionParser;
import app.tidemark.model.Problem;
import app.tidemark.model.Quantities;
import app.tidemark.model.Syntax;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import app.tidemark.model.Typed;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Parses a lesson's YAML file. docs/lessons.md describes the format. */
public final class LessonFile {
    static final int FORMAT = 1;
    static final long MAX_BYTES = 1 << 20;

    private static final Pattern VERSIONS =
            Pattern.compile("(?i)v?(\\d{1,9})(?: ?(?:-|–|\\.\\.|to) ?(?:v?(\\d{1,9})|(latest)))?");
    private static final Map<String, Destination.Kind> SINKS = Map.of(
            "screen", Destination.Kind.SCREEN,
            "audit", Destination.Kind.APPEND,
            "mirror", Destination.Kind.MIRROR,
            "files", Destination.Kind.JSON_LINES);

    private LessonFile() {}

    public static Lesson read(Path file, Language language) {
        if (!Files.isRegularFile(file)) {
            throw Problem.of(Files.exists(file) ? "problem.export.folder" : "problem.path.missing", file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) > MAX_BYTES) {
                throw Problem.of("problem.lesson.large", file, Quantities.sizeInWords(MAX_BYTES));
            }
            return read(String.valueOf(file.getFileName()), in, language);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Lesson read(String source, InputStream in, Language language) {
        Node document = compose(source, in);
        // Checked first, since a newer format may have fields that this release doesn't know.
        if (Fields.peek(document, "format").stream()
                .anyMatch(text -> Typed.wholeNumber(text).orElse(0) > FORMAT)) {
            throw Problem.of("problem.format.newer", source);
        }
        Fields top = new Fields(source, document, List.of("format", "title", "about", "setup", "steps"));
        List<Step> steps = new ArrayList<>();
        for (Node node : top.list("steps")) {
            Look.Screen before = steps.isEmpty()
                    ? Look.Screen.CHANGES
                    : steps.get(steps.size() - 1).look().screen();
            steps.add(step(top.within(node, "say", "sql", "anew", "live", "then", "show", "expect"), before, language));
        }
        if (steps.isEmpty()) {
            throw top.missing("steps");
        }
        return new Lesson(
                source,
                top.words("title", language).orElseThrow(() -> top.missing("title")),
                top.words("about", language).orElse(""),
                top.list("setup").stream().map(top::scalar).toList(),
                List.copyOf(steps));
    }

    /** Parses to YAML nodes only. They keep their line numbers, and no objects are constructed from the file. */
    private static Node compose(String source, InputStream in) {
        try {
            return Optional.ofNullable(new Yaml(new LoaderOptions()).compose(new UnicodeReader(in)))
                    .orElseThrow(() -> Problem.of("problem.lesson.empty", source));
        } catch (MarkedYAMLException e) {
            throw Problem.of(
                    "problem.lesson.yaml",
                    source,
                    e.getProblemMark().getLine() + 1,
                    e.getProblem().strip());
        } catch (YAMLException e) {
            throw Problem.of("problem.lesson.unreadable", source, Failures.gist(e));
        }
    }

    private static Step step(Fields step, Look.Screen before, Language language) {
        Optional<Script> sql = step.script("sql");
        Optional<TailOrder> live = step.node("live")
                .map(node -> order(
                        step.within(node, "do", "from", "send-to", "trigger", "max-files", "max-bytes", "sub-batch")));
        if (sql.isPresent() && live.isPresent()) {
            throw step.fault(Problem.usage("problem.lesson.sqlAndLive"));
        }
        if (step.flag("anew") && sql.isEmpty()) {
            throw step.missing("sql");
        }
        // A query's rows need the SQL tab, and other statements are best seen in Changes.
        Look.Screen defaultScreen = live.isPresent()
                ? Look.Screen.LIVE
                : sql.map(script -> Syntax.SQL
                                        .firstWord(script.text())
                                        .matches("(?i)\\(.*|select|with|table|values|desc(ribe)?|show")
                                ? Look.Screen.SQL
                                : Look.Screen.CHANGES)
                        .orElse(before);
        Look focus = step.node("show")
                .map(node -> node instanceof MappingNode
                        ? look(
                                step.within(node, "screen", "versions", "view", "file", "find", "code", "point"),
                                defaultScreen)
                        : look(step.choice("show", Look.Screen.class).orElseThrow()))
                .orElse(look(defaultScreen));
        return new Step(
                step.words("say", language).orElseThrow(() -> step.missing("say")),
                step.words("then", language).orElse(""),
                sql,
                step.flag("anew"),
                live,
                focus,
                step.node("expect")
                        .map(node -> claims(step.within(
                                node,
                                Stream.of(Claim.values()).map(Fields::spelling).toArray(String[]::new))))
                        .orElse(Map.of()));
    }

    private static Look look(Look.Screen screen) {
        return new Look(screen, Optional.empty(), ViewKind.PAIRED, Optional.empty(), "", false, Optional.empty());
    }

    private static Look look(Fields show, Look.Screen defaultScreen) {
        Optional<FileTarget> file = show.choice("file", FileTarget.class);
        return new Look(
                show.choice("screen", Look.Screen.class).orElse(file.isPresent() ? Look.Screen.FILES : defaultScreen),
                show.parsed("versions", LessonFile::versions).flatMap(range -> range),
                show.choice("view", ViewKind.class).orElse(ViewKind.PAIRED),
                file,
                show.script("find").map(Script::text).orElse(""),
                show.flag("code"),
                show.choice("point", Look.Control.class));
    }

    private static Optional<VersionRange> versions(String typed) {
        if (typed.equalsIgnoreCase("latest")) {
            return Optional.empty();
        }
        Matcher range = VERSIONS.matcher(typed.equalsIgnoreCase("all") ? "0-latest" : typed);
        if (!range.matches()) {
            throw Problem.usage("problem.lesson.unknownWord", typed, "3, 2-5, 2-latest, all, latest");
        }
        long from = Long.parseLong(range.group(1));
        long to = range.group(3) != null
                ? Integer.MAX_VALUE
                : range.group(2) == null ? from : Long.parseLong(range.group(2));
        if (to < from) {
            throw Problem.usage("problem.range.reversed", from, to);
        }
        return Optional.of(new VersionRange(from, to));
    }

    private static TailOrder order(Fields live) {
        Optional<Duration> trigger = live.parsed("trigger", TailSettings::parseTrigger);
        Optional<Integer> files = live.parsed("max-files", TailSettings::parseFiles);
        Optional<Long> bytes = live.parsed("max-bytes", TailSettings::parseBytes);
        Optional<Integer> rows = live.parsed("sub-batch", TailSettings::parseSubBatch);
        return new TailOrder(
                live.choice("do", TailOrder.Action.class).orElseThrow(() -> live.missing("do")),
                live.parsed("from", typed -> TailStart.parse(typed, PositionParser.inLocalTime())),
                live.choice("send-to", SINKS),
                now -> new TailSettings(
                        trigger.orElse(now.trigger()).toMillis(),
                        files.orElse(now.maxFiles()),
                        bytes.orElse(now.maxBytes()),
                        rows.orElse(now.subBatchRows())));
    }

    private static Map<Claim, Script> claims(Fields expect) {
        Map<Claim, Script> expectations = new EnumMap<>(Claim.class);
        for (Claim expectation : Claim.values()) {
            List<Node> parts = expect.list(Fields.spelling(expectation));
            if (!parts.isEmpty()) {
                String text =
                        parts.stream().map(part -> expect.scalar(part).text()).collect(joining(", "));
                if (!expectation.accepts(text)) {
                    throw expect.fault(
                            parts.get(0),
                            Problem.usage("problem.lesson.invalidExpectation", text, Fields.spelling(expectation)));
                }
                expectations.put(expectation, new Script(text, Fields.line(parts.get(0))));
            }
        }
        return Collections.unmodifiableMap(expectations);
    }
}
