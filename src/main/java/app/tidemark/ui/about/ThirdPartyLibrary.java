package app.tidemark.ui.about;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** A third-party library that ships with Tidemark. The build lists them from their POMs. */
record ThirdPartyLibrary(String group, String artifact, String version, String licence, String homePage) {
    private static final Pattern LEGAL =
            Pattern.compile("(?i)(META-INF/(.*/)?)?[^/]*(licen[cs]e|notice)[^/]*(?<!\\.class)");

    static List<ThirdPartyLibrary> all() {
        return Uncheck.get(() -> IOUtils.resourceToString("/app/tidemark/libraries.tsv", UTF_8))
                .lines()
                .map(line -> line.split("\t", -1))
                .map(fields -> new ThirdPartyLibrary(fields[0], fields[1], fields[2], fields[3], fields[4]))
                .distinct()
                .sorted(Comparator.comparing(ThirdPartyLibrary::artifact, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    /** The licence and notice files in its jar, one after another; "" if it has none. */
    String legalTexts() throws IOException {
        StringBuilder texts = new StringBuilder();
        for (URL manifest :
                Collections.list(ThirdPartyLibrary.class.getClassLoader().getResources("META-INF/MANIFEST.MF"))) {
            if (manifest.getPath().contains("/" + artifact + "-" + version)
                    && manifest.openConnection() instanceof JarURLConnection jar) {
                // The class loader shares this open jar, so it is not closed here.
                append(jar.getJarFile(), texts);
            }
        }
        return texts.toString().strip();
    }

    private static void append(ZipFile jar, StringBuilder texts) throws IOException {
        for (ZipEntry entry : Collections.list(jar.entries())) {
            if (LEGAL.matcher(entry.getName()).matches()) {
                try (InputStream text = jar.getInputStream(entry)) {
                    texts.append(entry.getName() + "\n\n" + new String(text.readAllBytes(), UTF_8) + "\n\n");
                }
            }
        }
    }
}
