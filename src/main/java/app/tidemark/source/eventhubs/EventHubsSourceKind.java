package app.tidemark.source.eventhubs;

import static java.util.stream.Collectors.joining;

import app.tidemark.engine.SqlQuoting;
import app.tidemark.error.ErrorCategory;
import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.model.VersionSpec;
import app.tidemark.source.ConfigField;
import app.tidemark.source.ConfigValues;
import app.tidemark.source.ConnectionString;
import app.tidemark.source.Source;
import app.tidemark.source.SourceKind;
import app.tidemark.source.SparkReadSpec;
import app.tidemark.source.SparkReadSpec.Option;
import app.tidemark.tail.SourceColumn;
import app.tidemark.tail.SourceConnection;
import app.tidemark.tail.TailSettings;
import app.tidemark.text.UserInput;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@link SourceKind} for event hubs and Kafka topics. */
public final class EventHubsSourceKind implements SourceKind {
    private static final ErrorCode BROKER_ERROR = new ErrorCode("eventhubs.problem.broker", ErrorCategory.USAGE);
    private static final ErrorCode OTHER_HUB_ERROR = new ErrorCode("eventhubs.problem.otherHub", ErrorCategory.USAGE);
    private static final ErrorCode STRING_ERROR = new ErrorCode("eventhubs.problem.string", ErrorCategory.USAGE);
    static final String HUB = "connectionString";
    static final String NO_SIGN_IN = "none";
    static final String USER = "user";
    static final String LIMIT = "maxOffsetsPerTrigger";
    static final ConfigField SIGN_IN = new ConfigField(
            "signIn", "eventhubs.signIn", List.of(HUB, NO_SIGN_IN, "PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"));
    static final ConfigField TLS = new ConfigField("tls", "eventhubs.tls", List.of("on", "off"));

    private static final ConfigField STRING = ConfigField.secret("eventhubs.string");
    private static final ConfigField BROKERS = ConfigField.text(SourceConnection.SERVER, "eventhubs.brokers");
    private static final ConfigField NAME = ConfigField.text(USER, "eventhubs.user");
    private static final ConfigField PASSWORD = ConfigField.secret("eventhubs.password");
    private static final Pattern SERVER =
            Pattern.compile("(?i)(?:\\w+://)?([\\w.-]+|\\[[\\p{XDigit}:]+])(?::(\\d{1,5}))?/*");
    private static final int KAFKA_PORT = 9092;
    private static final int AZURE_PORT = 9093;
    private static final int LAST_PORT = 65_535;

    @Override
    public String id() {
        return "eventhubs";
    }

    @Override
    public List<ConfigField> configFields(ConfigValues chosen) {
        ConfigField topic = ConfigField.text(SourceConnection.FEED, "eventhubs.topic");
        return switch (chosen.choice(SIGN_IN)) {
            case HUB -> List.of(SIGN_IN, STRING, ConfigField.text(SourceConnection.FEED, "eventhubs.hub"));
            case NO_SIGN_IN -> List.of(SIGN_IN, BROKERS, TLS, topic);
            default -> List.of(SIGN_IN, BROKERS, TLS, NAME, PASSWORD, topic);
        };
    }

    @Override
    public ConfigValues normalize(ConfigValues typed) {
        String signIn = typed.choice(SIGN_IN);
        ConfigValues normalized = ConfigValues.NONE
                .with(SIGN_IN.id(), signIn)
                .with(SourceConnection.FEED, typed.get(SourceConnection.FEED));
        if (signIn.equals(HUB)) {
            return ofHub(normalized, UserInput.clean(typed.required(STRING)).replaceAll("\\R\\s*", ""));
        }
        normalized = normalized.with(TLS.id(), typed.choice(TLS));
        String brokers = Stream.of(typed.required(BROKERS).split("[,;\\s]+"))
                .filter(broker -> !broker.isEmpty())
                .map(broker -> server(broker, KAFKA_PORT))
                .collect(joining(","));
        normalized = normalized.with(SourceConnection.SERVER, brokers);
        return signIn.equals(NO_SIGN_IN)
                ? normalized
                : normalized.with(USER, typed.required(NAME)).with(ConfigValues.SECRET, typed.required(PASSWORD));
    }

    private static ConfigValues ofHub(ConfigValues normalized, String pasted) {
        ConnectionString parts = new ConnectionString(pasted);
        if (parts.get("Endpoint").isEmpty()
                || parts.get("SharedAccessKey", "SharedAccessSignature").isEmpty()) {
            throw STRING_ERROR.exception();
        }
        boolean emulator =
                parts.get("UseDevelopmentEmulator").map(Boolean::parseBoolean).orElse(false);
        // Azure stores hub names in lower case, and Kafka's protocol is case-sensitive.
        String typed = normalized.get(SourceConnection.FEED).toLowerCase(Locale.ROOT);
        String hub = parts.get("EntityPath").orElse(typed).toLowerCase(Locale.ROOT);
        if (!typed.isEmpty() && !typed.equals(hub)) {
            throw OTHER_HUB_ERROR.exception(hub, typed);
        }
        String server = server(parts.get("Endpoint").orElseThrow(), emulator ? KAFKA_PORT : AZURE_PORT);
        return normalized
                .with(SourceConnection.SERVER, server)
                .with(SourceConnection.FEED, hub)
                .with(TLS.id(), emulator ? "off" : "on")
                .with(ConfigValues.SECRET, pasted);
    }

    private static String server(String typed, int defaultPort) {
        Matcher parts = SERVER.matcher(UserInput.clean(typed));
        int port = !parts.matches() ? 0 : parts.group(2) == null ? defaultPort : Integer.parseInt(parts.group(2));
        if (port < 1 || port > LAST_PORT) {
            // The message leaves out the entered text, which may contain a password.
            throw BROKER_ERROR.exception();
        }
        return parts.group(1).toLowerCase(Locale.ROOT) + ":" + port;
    }

    @Override
    public String limitOption() {
        return LIMIT;
    }

    /** Describes the read that {@link KafkaSource} does. */
    @Override
    public SparkReadSpec sparkReadSpec(SourceConnection connection, SparkReadSpec.Request wanted) {
        KafkaSettings settings = new KafkaSettings(connection);
        String variable = settings.isHub() ? "EVENTHUBS_CONNECTION_STRING" : "KAFKA_PASSWORD";
        List<Option> options = new ArrayList<>(List.of(Option.of("subscribe", connection.feed())));
        if (wanted.position().isEmpty() && wanted.start() instanceof VersionSpec.Time time) {
            options.add(Option.of("startingTimestamp", time.start().toEpochMilli()));
            options.add(Option.of("startingOffsetsByTimestampStrategy", "latest"));
        } else {
            String end = wanted.start() instanceof VersionSpec.Earliest ? "earliest" : "latest";
            options.add(Option.of("startingOffsets", wanted.position().orElse(end)));
        }
        if (wanted.limit() != TailSettings.ANY_FILES) {
            options.add(Option.of(LIMIT, wanted.limit()));
        }
        settings.withoutSecret().forEach((name, value) -> options.add(Option.of("kafka." + name, value)));
        if (settings.signsIn()) {
            options.add(new Option(
                    "kafka." + KafkaSettings.JAAS, settings.beforePassword(), variable, KafkaSettings.AFTER_PASSWORD));
        }
        return new SparkReadSpec(List.of(Text.of("eventhubs.code")), true, "kafka", options, selects(wanted));
    }

    private static List<List<String>> selects(SparkReadSpec.Request wanted) {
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

    @Override
    public Source open(SourceConnection connection, String secret) {
        return new KafkaSource(connection, secret);
    }
}
