package app.tidemark.source;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.settings.AppFolders;
import app.tidemark.settings.JsonFileStore;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.remote.Keychain;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.external.PendingEventFile;
import app.tidemark.tail.SourceConnection;
import app.tidemark.tail.SourceOffset;
import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.ServerProcess;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceRegistryTest {
    @TempDir
    Path root;

    private SourceRegistry sources() {
        return new SourceRegistry(JsonFileStore.sources(AppFolders.under(root)), Keychain.none());
    }

    private SourceRegistry.Draft draft(String kind, String answers) {
        Map<String, String> typed = Stream.of(answers.split(" & "))
                .map(pair -> pair.split(": ", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return sources()
                .draft(
                        "id",
                        "",
                        sources().kindOf(new SourceConnection("", "", kind, Map.of())),
                        new ConfigValues(typed));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            eventhubs | secret: "endpoint=sb://NS.servicebus.windows.net/;SharedAccessKeyName=a;SharedAccessKey=k=;EntityPath=Orders" \
                      | {feed=orders, server=ns.servicebus.windows.net:9093, signIn=connectionString, tls=on} \
                      | endpoint=sb://NS.servicebus.windows.net/;SharedAccessKeyName=a;SharedAccessKey=k=;EntityPath=Orders
            eventhubs | secret: Endpoint=sb://localhost;SharedAccessKey=k;UseDevelopmentEmulator=true; & feed: Eh1 \
                      | {feed=eh1, server=localhost:9092, signIn=connectionString, tls=off} \
                      | Endpoint=sb://localhost;SharedAccessKey=k;UseDevelopmentEmulator=true;
            eventhubs | signIn: plain & server: SASL_SSL://A:1; b [::1]:3 & user: u & secret: "p" & feed: 'Topic' \
                      | {feed=Topic, server=a:1,b:9092,[::1]:3, signIn=PLAIN, tls=on, user=u} | "p"
            sqlcdc    | server: Server=tcp:S.database.windows.net,1433;Initial Catalog=shop;User ID=ann;Password="a;""b";Encrypt=True; \
                      | {database=shop, feed=, server=s.database.windows.net:1433, tls=on, user=ann} | a;"b
            sqlcdc    | server: jdbc:sqlserver://s:1;database=shop;user=ann;password={your_password_here};trustServerCertificate=true & secret: p \
                      | {database=shop, feed=, server=s:1, tls=unchecked, user=ann} | p
            sqlcdc    | server: Driver={ODBC Driver 18};Server=s;Database=shop;Uid=ann;Pwd={a}};b};Encrypt=no \
                      | {database=shop, feed=, server=s, tls=off, user=ann} | a};b
            sqlcdc    | server: PC\\Express & database: [my shop] & user: ann & secret: p \
                      | {database=my shop, feed=, server=pc\\Express, tls=on, user=ann} | p
            cosmos    | server: AccountEndpoint=https://A.documents.azure.com:443/;AccountKey=a2V5cw==; & feed: /dbs/shop/colls/orders/ \
                      | {feed=shop/orders, mode=latestVersion, server=https://a.documents.azure.com:443} | a2V5cw==
            cosmos    | server: a.documents.azure.com & secret: 'a2V5cw==' & feed: shop / orders \
                      | {feed=shop/orders, mode=latestVersion, server=https://a.documents.azure.com} | a2V5cw==
            """)
    void whatIsPastedIsTakenApartAndItsSecretKeptOutOfTheSettings(
            String kind, String typed, String settings, String secret) {
        SourceRegistry.Draft draft = draft(kind, typed);

        assertThat(draft.connection().settings()).hasToString(settings);
        assertThat(draft.secret()).isEqualTo(secret);
    }

    @Test
    void aSavedConnectionHasNoSecretOnDiskAndFormatOneOpens() throws IOException {
        sources().save(draft("cosmos", "server: a & secret: a2V5cw== & feed: shop/orders"));
        Path file = root.resolve("sources.json");
        assertThat(file).content().contains("\"name\" : \"orders\"").doesNotContain("a2V5cw");

        Files.writeString(file, """
                {"format": 1, "connections": [
                  {"id": "7", "name": "Orders", "kind": "cosmos", "settings": {"server": "https://a", "feed": "shop/orders", "mode": "latestVersion"}},
                  {"id": "8", "name": "Later", "kind": "future", "settings": {}}]}
                """);
        SourceConnection orders = sources().named("'ORDERS'").orElseThrow();
        assertProblem("problem.source.noSecret", () -> sources().open(orders, Optional.empty()));
        assertProblem(
                "problem.source.kind",
                () -> sources().open(sources().named("later").orElseThrow(), Optional.empty()));
        assertProblem(
                "problem.connection.name",
                () -> sources().save(draft("cosmos", "server: a & secret: a2V5cw== & feed: b/orders")));
        assertProblem(
                "problem.connection.missing", () -> sources().save(draft("cosmos", "server: a & secret: a2V5cw==")));
    }

    @Test
    void aCheckpointOfFormatOneOpensWithItsBatchInFlightAndIsNoTablesCheckpoint() throws IOException {
        String bookmark = """
                {"kind": "sqlcdc", "position": "{}", "label": "0x1", "version": %d,
                 "columns": [{"name": "id", "type": "int", "origin": "id", "declared": true}]}""";
        Files.writeString(
                root.resolve(TailCheckpoint.STATE_FILE), """
                {"format": 1, "table": "Orders", "tableId": "t", "appId": "a", "position": %1$s, "nextBatch": 3, "query": null,
                 "pending": {"batch": 3, "from": %1$s, "to": %2$s, "subBatchRows": 0},
                 "destination": {"kind": "SCREEN", "path": "", "key": [], "mergeSchema": false, "optimizeEvery": 0}, "targetId": "",
                 "settings": {"triggerMillis": 1000, "maxFiles": 50, "maxBytes": 1, "subBatchRows": 0}}
                """.formatted(bookmark.formatted(4), bookmark.formatted(5)));
        Files.writeString(root.resolve(PendingEventFile.NAME), """
                {"kind": "DELETE", "transaction": "0x2", "micros": 1, "cells": [["id", "int", "7", true]]}
                """);

        TailState.Pending<SourceOffset> pending = TailCheckpoint.peek(new LocalPath(root), SourceOffset.class)
                .orElseThrow()
                .pending();
        try (RowStore store = new RowStore(TestSpark.SCRATCH)) {
            Supplier<Batch> read =
                    () -> new PendingEventFile(root).read(3, pending.from(), pending.to(), store, new Cancellation());
            assertThat(TestTable.text(store.cursor()
                            .at(read.get()
                                    .blocks()
                                    .get(0)
                                    .refs()
                                    .iterator()
                                    .next()
                                    .latest())
                            .decode()))
                    .isEqualTo("5 delete 7");
            Files.writeString(root.resolve(PendingEventFile.NAME), "");
            assertProblem("problem.checkpoint.damaged", read::get);
        }
        assertProblem("problem.checkpoint.notDelta", () -> TailCheckpoint.peek(root));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orders --max-files 2            | 2 | only for a Delta table
            orders --max-rows 0             | 2 | not a batch size
            a/table --max-rows 2            | 2 | not for a Delta table
            ordres                          | 1 | The saved sources are: orders
            source:other                    | 1 | No saved source is named
            orders                          | 1 | TIDEMARK_SECRET
            """)
    void theCommandLineSaysWhatIsWrongBeforeItContactsAnything(String arguments, int status, String words) {
        sources()
                .save(draft(
                        "cosmos",
                        "server: " + ServerProcess.HOST + ":" + ServerProcess.freePort()
                                + " & secret: a2V5cw== & feed: shop/orders"));

        InProcessCli.Result result = new InProcessCli(root, sources()).run(("tail " + arguments).split(" "));

        assertThat(result.err()).contains(words);
        assertThat(result.status()).isEqualTo(status);
    }
}
