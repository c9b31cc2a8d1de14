package app.tidemark.storage.remote;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;

/**
 * The Hadoop settings of one connection, secrets included. They are stored in Hadoop's configuration, and so reach a
 * cluster's executors with each job.
 *
 * @param writableBelow the addresses of the folders that may be written to
 * @param server where requests go, for messages
 * @param connectorUri the bucket's URI for Hadoop's connector
 */
public record BucketConfig(
        String name,
        String root,
        List<String> writableBelow,
        String server,
        String connectorUri,
        Map<String, String> settings) {
    /** Spark hides the value of any setting with "secret" in its name. */
    private static final String SETTING = "fs.tidemark.secret.routes";

    private static final ObjectMapper JSON = new ObjectMapper();

    /** Stores the configs in Base64, since Hadoop would read a "${" in a secret as a variable. */
    public static void put(List<BucketConfig> configs, Configuration configuration) {
        byte[] json = Uncheck.apply(JSON::writeValueAsBytes, configs);
        configuration.set(SETTING, Base64.getEncoder().encodeToString(json));
    }

    public static boolean anyIn(Configuration configuration) {
        return configuration.get(SETTING) != null;
    }

    static List<BucketConfig> allIn(Configuration configuration) throws IOException {
        String text = configuration.get(SETTING, "");
        return text.isEmpty()
                ? List.of()
                : List.of(JSON.readValue(Base64.getDecoder().decode(text), BucketConfig[].class));
    }

    Address address() {
        return Address.parse(root).orElseThrow();
    }

    public boolean mayWrite(Address address) {
        return writableBelow.stream()
                .anyMatch(folder -> Address.parse(folder).orElseThrow().contains(address));
    }

    /** A hash that is equal for configs that can share one connector. */
    String digest() {
        return DigestUtils.sha256Hex(connectorUri + new TreeMap<>(settings));
    }

    @Override
    public String toString() {
        return name;
    }
}
