package app.tidemark.source.eventhubs;

import static java.util.stream.Collectors.joining;

import app.tidemark.engine.SqlQuoting;
import app.tidemark.i18n.Text;
import app.tidemark.model.VersionSpec;
import app.tidemark.source.SparkReadSpec;
import app.tidemark.source.SparkReadSpec.Option;
import app.tidemark.tail.SourceColumn;
import app.tidemark.tail.SourceConnection;
import app.tidemark.tail.TailSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Describes the read that {@link KafkaSource} does, for generated code. */
record KafkaReadSpecBuilder(SourceConnection connection, SparkReadSpec.Request wanted) {
    SparkReadSpec build() {
        KafkaSettings settings = new KafkaSettings(connection);
        String variable = settings.isHub() ? "EVENTHUBS_CONNECTION_STRING" : "KAFKA_PASSWORD";
        List<Option> options = new ArrayList<>(List.of(Option.of("subscribe", connection.feed())));
        if (wanted.position().isEmpty() && wanted.start() instanceof VersionSpec.Time time) {
            options.add(Option.of("startingTimestamp", time.start().toEpochMilli()));
            options.add(Option.of("startingOffsetsByTimestampStrategy", "latest"));
        } else {
            options.add(Option.of(
                    "startingOffsets",
                    wanted.position().orElse(wanted.start() instanceof VersionSpec.Earliest ? "earliest" : "latest")));
        }
        if (wanted.limit() != TailSettings.ANY_FILES) {
            options.add(Option.of(EventHubsSourceKind.LIMIT, wanted.limit()));
        }
        settings.withoutSecret().forEach((name, value) -> options.add(Option.of("kafka." + name, value)));
        if (settings.signsIn()) {
            options.add(new Option(
                    "kafka." + KafkaSettings.JAAS, settings.beforePassword(), variable, KafkaSettings.AFTER_PASSWORD));
        }
        return new SparkReadSpec(List.of(Text.of("eventhubs.code")), true, "kafka", options, selects());
    }

    private List<List<String>> selects() {
        Set<String> met = new HashSet<>();
        List<SourceColumn> fields = wanted.columns().stream()
                .filter(column -> !column.declared() && met.add(column.origin().toLowerCase(Locale.ROOT)))
                .toList();
        List<String> columns = new ArrayList<>(List.of("partition", "offset", "string(key) AS key"));
        fields.forEach(field -> columns.add("json." + SqlQuoting.identifierIfNeeded(field.origin()) + " AS "
                + SqlQuoting.identifierIfNeeded(field.name())));
        columns.addAll(List.of(
                "string(value) AS body",
                "if(value IS NULL AND key IS NOT NULL, 'delete', 'insert') AS _change_type",
                "offset AS _commit_version",
                "timestamp AS _commit_timestamp"));
        if (fields.isEmpty()) {
            return List.of(columns);
        }
        String types = fields.stream()
                .map(field -> SqlQuoting.identifierIfNeeded(field.origin()) + " " + field.type())
                .collect(joining(", "));
        return List.of(List.of("*", "from_json(string(value), " + SqlQuoting.literal(types) + ") AS json"), columns);
    }
}
