package app.tidemark.testing;

import app.tidemark.log.TableLog;
import app.tidemark.model.Timeline;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.TableRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;

/** A Delta log written by hand, for cases that Spark won't write: damage, other writers' formats, and very many commits. */
public final class HandWrittenLog {
    public static final String PROTOCOL = "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":4}}";

    private final TableRef table;
    private long next;

    public HandWrittenLog(Path folder) throws IOException {
        table = TableRef.local(LocalFiles.realPath(folder));
        Files.createDirectories(logFolder());
        while (Files.exists(file(next))) {
            next++;
        }
    }

    /** Starts a log with a first commit that has one column and the feed on. */
    public static HandWrittenLog start(Path folder) throws IOException {
        return new HandWrittenLog(folder)
                .commit(
                        info("CREATE TABLE", Instant.now()),
                        PROTOCOL,
                        metadata("\"delta.enableChangeDataFeed\":\"true\""));
    }

    public static String metadata(String properties) {
        return """
                {"metaData":{"id":"written","format":{"provider":"parquet","options":{}},"partitionColumns":[],"configuration":{%s},\
                "schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":[{\\"name\\":\\"id\\",\\"type\\":\\"long\\",\\"nullable\\":true,\\"metadata\\":{}}]}"}}""".formatted(properties);
    }

    public static String info(String operation, Instant time) {
        return "{\"commitInfo\":{\"operation\":\"" + operation + "\",\"timestamp\":" + time.toEpochMilli() + "}}";
    }

    public static String add(String path) {
        return "{\"add\":{\"path\":\"" + path
                + "\",\"size\":10,\"dataChange\":true,\"partitionValues\":{},\"modificationTime\":0}}";
    }

    public HandWrittenLog commit(String... actions) throws IOException {
        Files.writeString(file(next++), String.join("\n", actions));
        return this;
    }

    public Path file(long version) {
        return logFolder().resolve(String.format(Locale.ROOT, "%020d.json", version));
    }

    public TableRef table() {
        return table;
    }

    public Timeline read() {
        return new TableLog(table).refresh();
    }

    public Path path() {
        return table.path().local().orElseThrow();
    }

    public Path logFolder() {
        return path().resolve(TableRef.LOG_FOLDER);
    }
}
