package app.tidemark.source.eventhubs;

import static java.util.stream.Collectors.joining;

import app.tidemark.engine.Sql;
import app.tidemark.model.Position;
import app.tidemark.model.SourceColumn;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.TailSettings;
import app.tidemark.model.Text;
import app.tidemark.source.Recipe;
import app.tidemark.source.Recipe.Option;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Describes the read that {@link KafkaSource} does, for generated code. */
record KafkaRecipe(SourceConnection connection, Recipe.Wanted wanted) {
    Recipe build() {
        KafkaSettings settings = new KafkaSettings(connection);
        String variable = settings.isHub() ? "EVENTHUBS_CONNECTION_STRING" : "KAFKA_PASSWORD";
        List<Option> options = new ArrayList<>(List.of(Option.of("subscribe", connection.feed())));
        if (wanted.position().isEmpty() && wanted.start() instanceof Position.Time time) {
            options.add(Option.of("startingTimestamp", time.start().toEpochMilli()));
            options.add(Option.of("startingOffsetsByTimestampStrategy", "latest"));
        } else {
            options.add(Option.of(
                    "startingOffsets",
                    wanted.position().orElse(wanted.start() instanceof Position.Earliest ? "earliest" : "latest")));
        }
        if (wanted.limit() != TailSettings.ANY_FILES) {
            options.add(Option.of(EventHubs.LIMIT, wanted.limit()));
        }
        settings.open().forEach((name, value) -> options.add(Option.of("kafka." + name, value)));
        if (settings.signsIn()) {
            options.add(new Option(
                    "kafka." + KafkaSettings.JAAS, settings.beforePassword(), variable, KafkaSettings.AFTER_PASSWORD));
        }
        return new Recipe(List.of(Text.of("eventhubs.code")), true, "kafka", options, selects());
    }

    private List<List<String>> selects() {
        Set<String> met = new HashSet<>();
        List<SourceColumn> fields = wanted.columns().stream()
                .filter(column -> !column.declared() && met.add(column.origin().toLowerCase(Locale.ROOT)))
                .toList();
        List<String> columns = new ArrayList<>(List.of("partition", "offset", "string(key) AS key"));
        fields.forEach(
                field -> columns.add("json." + Sql.nameIfOdd(field.origin()) + " AS " + Sql.nameIfOdd(field.name())));
        columns.addAll(List.of(
                "string(value) AS body",
                "if(value IS NULL AND key IS NOT NULL, 'delete', 'insert') AS _change_type",
                "offset AS _commit_version",
                "timestamp AS _commit_timestamp"));
        if (fields.isEmpty()) {
            return List.of(columns);
        }
        String types = fields.stream()
                .map(field -> Sql.nameIfOdd(field.origin()) + " " + field.type())
                .collect(joining(", "));
        return List.of(List.of("*", "from_json(string(value), " + Sql.text(types) + ") AS json"), columns);
    }
}
