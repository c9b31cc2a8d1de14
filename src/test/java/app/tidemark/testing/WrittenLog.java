package app.tidemark.testing;

import app.tidemark.log.TableLog;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Timeline;
import app.tidemark.storage.LocalFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;

/** A Delta log written by hand, for cases that Spark won't write: damage, other writers' formats, and very many commits. */
public final class WrittenLog {
    public static final String PROTOCOL = "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":4}}";

    private final TableLocation table;
    private long next;

    public WrittenLog(Path folder) throws IOException {
        table = new TableLocation(LocalFiles.realPath(folder));
        Files.createDirectories(table.logFolder());
        while (Files.exists(file(next))) {
            next++;
        }
    }

    /** Starts a log with a first commit that has one column and the feed on. */
    public static WrittenLog start(Path folder) throws IOException {
        return new WrittenLog(folder)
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

    public WrittenLog commit(String... actions) throws IOException {
        Files.writeString(file(next++), String.join("\n", actions));
        return this;
    }

    public Path file(long version) {
        return table.logFolder().resolve(String.format(Locale.ROOT, "%020d.json", version));
    }

    public TableLocation table() {
        return table;
    }

    public Timeline read() {
        return new TableLog(table).refresh();
    }
}
