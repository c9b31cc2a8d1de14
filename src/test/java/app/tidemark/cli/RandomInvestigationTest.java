package app.tidemark.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.Commit;
import app.tidemark.model.VersionRange;
import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.RandomHistory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code diff}, {@code row}, ignored columns, overwrites and the columns view, against the rows that a random history keeps in memory. */
class RandomInvestigationTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> COLUMNS = List.of("id", "qty", "region");

    private final Random random = new Random(Long.getLong("seed", 1));

    @TempDir
    Path home;

    private RandomHistory history;

    private record Printed(String kind, long version, String before, String after, List<String> changed) {
        static Printed of(JsonNode line) {
            return new Printed(
                    line.get("kind").asText(),
                    line.path("version").asLong(-1),
                    cells(line.get("before")),
                    cells(line.get("after")),
                    line.get("changed").valueStream().map(JsonNode::asText).toList());
        }

        private static String cells(JsonNode row) {
            return row.isNull()
                    ? null
                    : COLUMNS.stream().map(name -> row.get(name).asText()).collect(joining(","));
        }

        Stream<String> rows() {
            return Stream.of(before, after).filter(Objects::nonNull);
        }
    }

    @Tag("slow")
    @ParameterizedTest(name = "seed {0}, partitioned {1}, deletion vectors {2}")
    @CsvSource({"1, false, false", "2, true, false", "4, true, true"})
    void theSameHoldsForOtherKindsOfTable(long seed, boolean partitioned, boolean vectors) {
        eachAnswerFollowsFromTheTablesStates(seed, partitioned, vectors);
    }

    @ParameterizedTest(name = "seed {0}, partitioned {1}, deletion vectors {2}")
    @CsvSource("3, false, true")
    void eachAnswerFollowsFromTheTablesStates(long seed, boolean partitioned, boolean vectors) {
        history = RandomHistory.shared(seed, partitioned, vectors);
        int latest = (int) history.table().latest();
        for (int i = 0; i < Integer.getInteger("queries", 5); i++) {
            checkDiff(random.nextInt(latest + 1), random.nextInt(latest + 1));
            checkRow(1 + random.nextInt(12), latest);
            int from = 1 + random.nextInt(latest);
            checkIgnoringInNetView(from, from + random.nextInt(latest - from + 1));
        }
        checkOverwrites(latest);
        checkUpdates();
    }

    private List<JsonNode> json(int status, String verb, Object... options) {
        InProcessCli.Result result = new InProcessCli(home)
                .run(Stream.concat(Stream.of(verb, history.table().path(), "--format", "jsonl"), Stream.of(options))
                        .map(String::valueOf)
                        .toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isEqualTo(result.out().isEmpty() ? 0 : status);
        return result.out().stream()
                .map(line -> Uncheck.get(() -> JSON.readTree(line)))
                .toList();
    }

    private List<Printed> run(String verb, Object... options) {
        return json(verb.equals("diff") ? 4 : 0, verb, options).stream()
                .map(Printed::of)
                .toList();
    }

    private static String cell(String row, String column) {
        return row.split(",")[COLUMNS.indexOf(column)];
    }

    private static List<String> minus(List<String> rows, List<String> others) {
        List<String> rest = new ArrayList<>(rows);
        others.forEach(rest::remove);
        return rest;
    }

    private static List<String> withoutQty(Stream<String> rows) {
        return rows.filter(Objects::nonNull)
                .map(row -> cell(row, "id") + "," + cell(row, "region"))
                .toList();
    }

    /** The lines must hold exactly the rows that only one of the two states has. */
    private static void assertDifference(List<Printed> lines, List<String> older, List<String> newer) {
        assertThat(lines.stream().map(Printed::before).filter(Objects::nonNull))
                .containsExactlyInAnyOrderElementsOf(minus(older, newer));
        assertThat(lines.stream().map(Printed::after).filter(Objects::nonNull))
                .containsExactlyInAnyOrderElementsOf(minus(newer, older));
    }

    private static void assertDifferenceWithoutQty(List<Printed> lines, List<String> older, List<String> newer) {
        assertThat(older)
                .containsAll(lines.stream()
                        .map(Printed::before)
                        .filter(Objects::nonNull)
                        .toList());
        assertThat(newer)
                .containsAll(lines.stream()
                        .map(Printed::after)
                        .filter(Objects::nonNull)
                        .toList());
        List<String> before = withoutQty(older.stream());
        List<String> after = withoutQty(newer.stream());
        assertThat(withoutQty(lines.stream().map(Printed::before)))
                .containsExactlyInAnyOrderElementsOf(minus(before, after));
        assertThat(withoutQty(lines.stream().map(Printed::after)))
                .containsExactlyInAnyOrderElementsOf(minus(after, before));
        assertThat(lines).flatMap(Printed::changed).doesNotContain("qty");
    }

    private void checkDiff(int older, int newer) {
        List<Printed> all = run("diff", "--old", older, "--new", newer, "--key", "id");
        assertDifference(all, history.stateAt(older), history.stateAt(newer));
        assertThat(all.stream().filter(line -> line.kind.equals("update")))
                .allMatch(line -> cell(line.before, "id").equals(cell(line.after, "id")));
        assertThat(run("diff", "--old", older, "--new", newer, "--key", "id", "--where", "qty = 1"))
                .containsExactlyInAnyOrderElementsOf(all.stream()
                        .filter(line ->
                                line.rows().anyMatch(row -> cell(row, "qty").equals("1")))
                        .toList());
        assertDifferenceWithoutQty(
                run("diff", "--old", older, "--new", newer, "--ignore", "qty"),
                history.stateAt(older),
                history.stateAt(newer));
    }

    private void checkIgnoringInNetView(int from, int to) {
        assertDifferenceWithoutQty(
                run("changes", "--view", "net", "--from", from, "--to", to, "--ignore", "qty"),
                history.stateAt(from - 1),
                history.stateAt(to));
    }

    /** Replaying a row's changes gives the rows with its key at every version. */
    private void checkRow(int id, int latest) {
        Predicate<String> hasKey = row -> row != null && cell(row, "id").equals("" + id);
        List<Printed> lines = run("row", "--key", "id=" + id);
        assertThat(lines).isSortedAccordingTo(Comparator.comparing(Printed::version));
        assertThat(lines).allMatch(line -> line.rows().anyMatch(hasKey));
        List<String> rows = new ArrayList<>();
        for (long version = 0; version <= latest; version++) {
            long now = version;
            List<Printed> ofVersion =
                    lines.stream().filter(line -> line.version == now).toList();
            ofVersion.stream()
                    .map(Printed::before)
                    .filter(hasKey)
                    .forEach(row -> assertThat(rows.remove(row)).isTrue());
            ofVersion.stream().map(Printed::after).filter(hasKey).forEach(rows::add);
            assertThat(rows)
                    .as("id %d at version %d", id, version)
                    .containsExactlyInAnyOrderElementsOf(
                            history.stateAt(version).stream().filter(hasKey).toList());
        }
    }

    private void checkOverwrites(int latest) {
        List<Printed> all = run("changes", "--view", "paired", "--key", "id");
        List<Printed> filtered = run("changes", "--view", "paired", "--key", "id", "--where", "qty = 1");
        for (Commit commit : history.table().timeline().commits(new VersionRange(1, latest))) {
            if (commit.operation().matches("WRITE|RESTORE")) {
                Predicate<Printed> own = line -> line.version == commit.version();
                assertDifference(
                        all.stream().filter(own).toList(),
                        history.stateAt(commit.version() - 1),
                        history.stateAt(commit.version()));
                assertThat(filtered.stream().filter(own))
                        .containsExactlyElementsOf(all.stream()
                                .filter(own)
                                .filter(line -> line.rows()
                                        .anyMatch(row -> cell(row, "qty").equals("1")))
                                .toList());
            }
        }
    }

    private void checkUpdates() {
        List<Printed> all = run("changes", "--view", "paired");
        List<Printed> updates =
                all.stream().filter(line -> line.kind.equals("update")).toList();
        assertThat(updates)
                .isNotEmpty()
                .allMatch(line -> history.updatesAt(line.version).contains(line.before + " > " + line.after));
        List<Printed> fell = updates.stream()
                .filter(line -> line.rows().noneMatch(row -> cell(row, "qty").equals("null")))
                .filter(line -> qty(line.after) < qty(line.before))
                .toList();
        for (String sql : List.of("after.qty < before.qty", "before.qty - after.qty > 0")) {
            assertThat(run("changes", "--view", "paired", "--where", sql)).isEqualTo(fell);
            assertThat(json(0, "changes", "--where", sql).stream().map(Printed::cells))
                    .containsExactlyInAnyOrderElementsOf(
                            fell.stream().flatMap(Printed::rows).toList());
        }
        List<Printed> counted = all.stream()
                .filter(line -> !updates.contains(line)
                        || withoutQty(line.rows()).stream().distinct().count() > 1)
                .toList();
        assertThat(run("changes", "--view", "paired", "--ignore", "qty").stream()
                        .flatMap(Printed::rows))
                .containsExactlyElementsOf(
                        counted.stream().flatMap(Printed::rows).toList());
        assertThat(json(0, "changes", "--ignore", "qty").stream().map(Printed::cells))
                .containsExactlyInAnyOrderElementsOf(
                        counted.stream().flatMap(Printed::rows).toList());
        checkColumnsView(updates);
    }

    private static long qty(String row) {
        return cell(row, "qty").equals("null") ? 0 : Long.parseLong(cell(row, "qty"));
    }

    private void checkColumnsView(List<Printed> updates) {
        List<JsonNode> profiles = json(0, "changes", "--view", "columns");
        for (String column : COLUMNS) {
            List<Printed> changed = updates.stream()
                    .filter(line -> !cell(line.before, column).equals(cell(line.after, column)))
                    .toList();
            JsonNode profile = profiles.stream()
                    .filter(line -> line.get("column").asText().equals(column))
                    .findFirst()
                    .orElse(JSON.missingNode());
            assertThat(profile.path("changed").asInt()).isEqualTo(changed.size());
            assertThat(profile.path("set_to_null").asLong())
                    .isEqualTo(changed.stream()
                            .filter(line -> cell(line.after, column).equals("null"))
                            .count());
            if (column.equals("qty")) {
                assertThat(profile.path("sum_change").asLong())
                        .isEqualTo(changed.stream()
                                .mapToLong(line -> qty(line.after) - qty(line.before))
                                .sum());
            }
        }
    }
}
