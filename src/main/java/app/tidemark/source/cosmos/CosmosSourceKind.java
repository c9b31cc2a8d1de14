package app.tidemark.source.cosmos;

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
import app.tidemark.storage.remote.EndpointParser;
import app.tidemark.tail.SourceConnection;
import app.tidemark.tail.TailSettings;
import app.tidemark.text.UserInput;
import java.util.ArrayList;
import java.util.List;

/** The {@link SourceKind} for Cosmos DB containers. */
public final class CosmosSourceKind implements SourceKind {
    private static final ErrorCode KEY_ERROR = new ErrorCode("cosmos.problem.key", ErrorCategory.USAGE);
    private static final ErrorCode NAME_ERROR = new ErrorCode("cosmos.problem.name", ErrorCategory.USAGE);
    static final String LIMIT = "maxItemCountPerTrigger";

    private static final ConfigField MODE =
            new ConfigField("mode", "cosmos.mode", List.of("latestVersion", "allVersionsAndDeletes"));
    private static final ConfigField ENDPOINT = ConfigField.text(SourceConnection.SERVER, "cosmos.endpoint");
    private static final ConfigField KEY = ConfigField.secret("cosmos.key");

    @Override
    public String id() {
        return "cosmos";
    }

    @Override
    public List<ConfigField> configFields(ConfigValues chosen) {
        return List.of(ENDPOINT, KEY, ConfigField.text(SourceConnection.FEED, "cosmos.container"), MODE);
    }

    /** A whole connection string may be in either of the first two fields. */
    @Override
    public ConfigValues normalize(ConfigValues given) {
        ConfigValues typed = given;
        for (String field : List.of(given.secret(), given.get(ENDPOINT.id()))) {
            ConnectionString parts = new ConnectionString(field);
            typed = typed.with(ENDPOINT.id(), parts.get("AccountEndpoint"))
                    .with(ConfigValues.SECRET, parts.get("AccountKey"));
        }
        String endpoint = EndpointParser.parse(typed.required(ENDPOINT));
        String key = UserInput.clean(typed.required(KEY)).replaceAll("\\s", "");
        if (!key.matches("[A-Za-z0-9+/]+={0,2}") || key.length() % 4 != 0) {
            throw KEY_ERROR.exception();
        }
        String container = typed.get(SourceConnection.FEED)
                .replace('\\', '/')
                .replaceAll("\\s*/\\s*", "/")
                .replaceAll("^/|/$", "")
                .replaceFirst("^dbs/([^/]+)/colls/", "$1/");
        if (!container.matches("|[^/?#]+/[^/?#]+")) {
            throw NAME_ERROR.exception(container);
        }
        return ConfigValues.NONE
                .with(ENDPOINT.id(), endpoint)
                .with(ConfigValues.SECRET, key)
                .with(SourceConnection.FEED, container)
                .with(MODE.id(), typed.choice(MODE));
    }

    static boolean hasAllVersions(SourceConnection connection) {
        String mode = new ConfigValues(connection.settings()).choice(MODE);
        return !mode.equals(MODE.choices().get(0));
    }

    static String databaseOf(SourceConnection connection) {
        return connection.feed().replaceFirst("/.*", "");
    }

    static String containerOf(SourceConnection connection) {
        return connection.feed().replaceFirst(".*/", "");
    }

    @Override
    public String limitOption() {
        return LIMIT;
    }

    @Override
    public boolean canStartInPast(SourceConnection connection) {
        return !hasAllVersions(connection);
    }

    @Override
    public String caveat(SourceConnection connection) {
        return Text.of(hasAllVersions(connection) ? "cosmos.caveat.all" : "cosmos.caveat.latest");
    }

    @Override
    public SparkReadSpec sparkReadSpec(SourceConnection connection, SparkReadSpec.Request wanted) {
        String mode = hasAllVersions(connection) ? "AllVersionsAndDeletes" : "LatestVersion";
        Object start = wanted.start() instanceof VersionSpec.Time time
                ? time.start()
                : wanted.start() instanceof VersionSpec.Earliest ? "Beginning" : "Now";
        List<Option> options = new ArrayList<>(List.of(
                Option.of("spark.cosmos.accountEndpoint", connection.server()),
                Option.secret("spark.cosmos.accountKey", "COSMOS_KEY"),
                Option.of("spark.cosmos.database", databaseOf(connection)),
                Option.of("spark.cosmos.container", containerOf(connection)),
                Option.of("spark.cosmos.changeFeed.mode", mode),
                Option.of("spark.cosmos.changeFeed.startFrom", start)));
        if (wanted.limit() != TailSettings.ANY_FILES) {
            options.add(Option.of("spark.cosmos.changeFeed.itemCountPerTriggerHint", wanted.limit()));
        }
        List<String> remarks = List.of(Text.of("cosmos.code.tidemarkOnly"), Text.of("cosmos.code.connector"));
        return new SparkReadSpec(remarks, true, "cosmos.oltp.changeFeed", options, List.of());
    }

    @Override
    public Source open(SourceConnection connection, String secret) {
        // Must be set before any class of the SDK loads, or the SDK calls the instance metadata address.
        System.setProperty("COSMOS.DISABLE_IMDS_ACCESS", "true");
        // Allows an emulator's http:// endpoint. An https:// endpoint still uses TLS.
        System.setProperty("COSMOS.HTTP_CONNECTION_WITHOUT_TLS_ALLOWED", "true");
        return new CosmosSource(connection, secret);
    }
}
