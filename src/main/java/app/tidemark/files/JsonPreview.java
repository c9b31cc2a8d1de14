package app.tidemark.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import app.tidemark.error.ErrorCode;
import app.tidemark.storage.StoragePath;
import app.tidemark.storage.TableRef;
import app.tidemark.storage.remote.RemotePath;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;

/**
 * The start of a JSON Lines file, indented for reading. A line that is not JSON stays as it is.
 *
 * @param truncated whether the file is longer than the preview
 */
public record JsonPreview(String text, boolean truncated) {
    public static final int MAX_BYTES = 256 << 10;

    public static JsonPreview of(StoragePath file) {
        try (InputStream in = open(file)) {
            String start = new String(in.readNBytes(MAX_BYTES), UTF_8);
            // Tidemark's state file is one document over many lines, and is indented already.
            String text = start.matches("(?s)\\{\\R.*")
                    ? start
                    : start.lines().map(JsonPreview::indented).collect(joining("\n"));
            return new JsonPreview(text.replace("\r", ""), in.read() >= 0);
        } catch (NoSuchFileException e) {
            throw ErrorCode.PATH_MISSING.exception(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A remote commit has usually been fetched already. */
    private static InputStream open(StoragePath file) throws IOException {
        return file instanceof RemotePath remote && remote.resolve("..").name().equals(TableRef.LOG_FOLDER)
                ? Files.newInputStream(remote.cachedCopy())
                : Channels.newInputStream(file.open());
    }

    private static String indented(String line) {
        JsonFactory json = new JsonFactory();
        StringWriter text = new StringWriter();
        try (JsonParser in = json.createParser(line);
                JsonGenerator out = json.createGenerator(text)) {
            out.setPrettyPrinter(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                            .withObjectEmptySeparator("")
                            .withArrayEmptySeparator(""))
                    .withObjectIndenter(new DefaultIndenter("  ", "\n")));
            while (in.nextToken() != null) {
                out.copyCurrentEventExact(in);
            }
            out.flush();
            return text.toString();
        } catch (IOException e) {
            return line;
        }
    }
}
