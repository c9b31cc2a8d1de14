package app.tidemark.source.cosmos;

import app.tidemark.model.Endpoint;
import app.tidemark.model.Position;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.TailSettings;
import app.tidemark.model.Text;
import app.tidemark.model.Typed;
import app.tidemark.source.Answers;
import app.tidemark.source.ConnectionString;
import app.tidemark.source.Question;
import app.tidemark.source.Recipe;
import app.tidemark.source.Recipe.Option;
import app.tidemark.source.Source;
import app.tidemark.source.SourceKind;
import java.util.ArrayList;
import java.util.List;

/** The {@link SourceKind} for Cosmos DB containers. */
public final class Cosmos implements SourceKind {
    static final String LIMIT = "maxItemCountPerTrigger";

    private static final Question MODE =
            new Question("mode", "cosmos.mode", List.of("latestVersion", "allVersionsAndDeletes"));
    private static final Question ENDPOINT = Question.text(SourceConnection.SERVER, "cosmos.endpoint");
    private static final Question KEY = Question.secret("cosmos.key");

    @Override
    public String id() {
        return "cosmos";
    }

    @Override
    public List<Question> questions(Answers chosen) {
        return List.of(ENDPOINT, KEY, Question.text(SourceConnection.FEED, "cosmos.container"), MODE);
    }

    /** A whole connection string may be in either of the first two fields. */
    @Override
    public Answers tidy(Answers given) {
        Answers typed = given;
        for (String field : List.of(given.secret(), given.of(ENDPOINT.id()))) {
            ConnectionString parts = new ConnectionString(field);
            typed = typed.with(ENDPOINT.id(), parts.get("AccountEndpoint"))
                    .with(Answers.SECRET, parts.get("AccountKey"));
        }
        String endpoint = Endpoint.parse(typed.required(ENDPOINT));
        String key = Typed.bare(typed.required(KEY)).replaceAll("\\s", "");
        if (!key.matches("[A-Za-z0-9+/]+={0,2}") || key.length() % 4 != 0) {
            throw Problem.usage("cosmos.problem.key");
        }
        String container = typed.of(SourceConnection.FEED)
                .replace('\\', '/')
                .replaceAll("\\s*/\\s*", "/")
                .replaceAll("^/|/$", "")
                .replaceFirst("^dbs/([^/]+)/colls/", "$1/");
        if (!container.matches("|[^/?#]+/[^/?#]+")) {
            throw Problem.usage("cosmos.problem.name", container);
        }
        return Answers.NONE
                .with(ENDPOINT.id(), endpoint)
                .with(Answers.SECRET, key)
                .with(SourceConnection.FEED, container)
                .with(MODE.id(), typed.choice(MODE));
    }

    static boolean hasAllVersions(SourceConnection connection) {
        return !new Answers(connection.settings())
                .choice(MODE)
                .equals(MODE.choices().get(0));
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
    public boolean hasPast(SourceConnection connection) {
        return !hasAllVersions(connection);
    }

    @Override
    public String caveat(SourceConnection connection) {
        return Text.of(hasAllVersions(connection) ? "cosmos.caveat.all" : "cosmos.caveat.latest");
    }

    @Override
    public Recipe recipe(SourceConnection connection, Recipe.Wanted wanted) {
        String mode = hasAllVersions(connection) ? "AllVersionsAndDeletes" : "LatestVersion";
        Object start = wanted.start() instanceof Position.Time time
                ? time.start()
                : wanted.start() instanceof Position.Earliest ? "Beginning" : "Now";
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
        return new Recipe(remarks, true, "cosmos.oltp.changeFeed", options, List.of());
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
