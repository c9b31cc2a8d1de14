package app.tidemark.settings;

import static java.util.stream.Collectors.joining;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.text.Quantities;
import app.tidemark.text.UserInput;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where Spark runs, and with which resources and properties.
 *
 * @param master the URL of a standalone cluster, or "" for this computer
 * @param cores 0 for all
 * @param memory the bytes for Spark's own work here, or for each executor of a cluster; 0 for Spark's default
 */
public record EngineSettings(String master, int cores, long memory, Map<String, String> properties) {
    public static final EngineSettings DEFAULT = new EngineSettings("", 0, 0, Map.of());
    public static final String MASTER_EXAMPLE = "spark://host:7077";
    public static final String PROPERTY_EXAMPLE = "spark.sql.shuffle.partitions=8";
    public static final int MAX_CORES = 10_000;

    public static final String MAX_FETCH_PROPERTY = "spark.tidemark.maxFetchBytes";
    private static final long DEFAULT_MAX_FETCH_BYTES = 8L << 20;
    private static final long MIN_MEMORY = 512L << 20;
    private static final int MAX_PROPERTIES = 1_000;
    private static final String SERVER = "([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?";
    private static final Pattern PROPERTY = Pattern.compile("(?:--conf\\s+)?[\"']?([\\w.-]+)\\s*[=:\\s]\\s*(.*)");
    private static final Pattern SECRET =
            Pattern.compile("(?i)secret|password|token|(access|account|encryption)[._-]?key|[?&]sig=|://[^/]*:[^/]*@");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{env:(\\w+)}");
    /** With any of these, Tidemark would skip or misread rows, lose its file systems, or run elsewhere than it says. */
    private static final Pattern RESERVED = Pattern.compile("(?i)spark\\.(master|remote|submit\\.deployMode|jars\\..*"
            + "|.*\\.ignore(Missing|Corrupt)Files|sql\\.(extensions|catalog\\.spark_catalog|variable\\.substitute|datetime\\.java8API\\.enabled)"
            + "|hadoop\\.fs\\.(tidemark.*|.*\\.impl(\\..*)?))");

    public boolean usesCluster() {
        return !master.isEmpty();
    }

    /** Rows from files up to this size are fetched to this computer. Larger reads stay on a cluster's executors. */
    public long maxFetchBytes() {
        return Optional.ofNullable(properties.get(MAX_FETCH_PROPERTY))
                .flatMap(Quantities::parseBytes)
                .orElse(usesCluster() ? DEFAULT_MAX_FETCH_BYTES : Long.MAX_VALUE);
    }

    /** As {@link #parseMemory} reads it back. */
    public String memoryInWords() {
        return memory % (1L << 30) == 0 ? (memory >> 30) + " GB" : (memory >> 20) + " MB";
    }

    public EngineSettings withMaster(String url) {
        return new EngineSettings(url, cores, memory, properties);
    }

    /** "spark://host:port", or several hosts with commas. The scheme and the usual port may be left out. */
    public static String parseMaster(String typed) {
        String text = UserInput.clean(typed)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\s+|/+$", "")
                .replaceFirst("^spark://", "");
        if (!text.matches(SERVER + "(," + SERVER + ")*")) {
            throw ErrorCode.ENGINE_MASTER.exception();
        }
        return Stream.of(text.split(",", -1))
                .map(server -> server.matches(".*:\\d+") ? server : server + ":7077")
                .collect(joining(",", "spark://", ""));
    }

    public static int parseCores(String typed) {
        long cores = typed.isBlank()
                ? 0
                : UserInput.wholeNumber(UserInput.clean(typed)).orElse(-1);
        if (cores < 0 || cores > MAX_CORES) {
            throw ErrorCode.ENGINE_CORES.exception(typed, MAX_CORES);
        }
        return (int) cores;
    }

    public static long parseMemory(String typed) {
        return typed.isBlank()
                ? 0
                : Quantities.parseBytes(typed)
                        .filter(bytes -> bytes >= MIN_MEMORY)
                        .orElseThrow(
                                () -> ErrorCode.ENGINE_MEMORY.exception(typed, Quantities.formatBytes(MIN_MEMORY)));
    }

    /**
     * Parses properties, one to a line, as in {@code spark-defaults.conf} or after {@code --conf}.
     *
     * @param checkValue throws a {@link TidemarkException} for a name and a value that Spark would refuse
     */
    public static Map<String, String> parseProperties(String typed, BiConsumer<String, String> checkValue) {
        List<String> lines = typed.lines().map(UserInput::clean).toList();
        if (lines.size() > MAX_PROPERTIES) {
            throw ErrorCode.ENGINE_TOO_MANY_PROPERTIES.exception(MAX_PROPERTIES);
        }
        Map<String, String> properties = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).replaceFirst("\\s+\\\\$", "");
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            Matcher property = PROPERTY.matcher(line);
            if (!property.matches() || !property.group(1).startsWith("spark.")) {
                throw ErrorCode.ENGINE_LINE.exception(i + 1);
            }
            String value = UserInput.clean(property.group(2)).replaceFirst("^([^\"']*)[\"']$", "$1");
            try {
                check(property.group(1), value);
                checkValue.accept(property.group(1), value);
                if (!value.equals(properties.computeIfAbsent(property.group(1), name -> value))) {
                    throw ErrorCode.ENGINE_DUPLICATE_PROPERTY.exception(property.group(1));
                }
            } catch (TidemarkException fault) {
                throw ErrorCode.ENGINE_AT_LINE
                        .exception(i + 1, fault.summary(), fault.nextStep())
                        .causedBy(fault);
            }
        }
        return properties;
    }

    private static void check(String name, String value) {
        if (RESERVED.matcher(name).matches()) {
            throw ErrorCode.ENGINE_RESERVED.exception(name);
        }
        if (name.equals(MAX_FETCH_PROPERTY) && Quantities.parseBytes(value).isEmpty()) {
            throw ErrorCode.ENGINE_SIZE.exception(name, value);
        }
        if (SECRET.matcher(name + "=" + value).find()
                && !VARIABLE.matcher(value).find()
                && !value.matches("(?i)true|false")) {
            throw ErrorCode.ENGINE_SECRET.exception(name, "${env:NAME}");
        }
    }

    /** The properties, with each {@code ${env:NAME}} replaced. */
    public Map<String, String> propertiesIn(Map<String, String> environment) {
        Map<String, String> filled = new TreeMap<>();
        properties.forEach((name, value) -> {
            check(name, value);
            UnaryOperator<String> lookUp = variable -> Optional.ofNullable(environment.get(variable))
                    .orElseThrow(() -> ErrorCode.ENGINE_VARIABLE.exception(name, variable));
            Matcher variables = VARIABLE.matcher(value);
            filled.put(name, variables.replaceAll(match -> Matcher.quoteReplacement(lookUp.apply(match.group(1)))));
        });
        return filled;
    }
}
