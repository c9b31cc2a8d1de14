package app.tidemark.source.eventhubs;

import app.tidemark.source.ConfigValues;
import app.tidemark.tail.SourceConnection;
import java.util.LinkedHashMap;
import java.util.Map;

/** The settings of Kafka's client for a connection. */
record KafkaSettings(SourceConnection connection) {
    static final String JAAS = "sasl.jaas.config";
    static final String AFTER_PASSWORD = "\";";

    boolean isHub() {
        return signIn().equals(EventHubsSourceKind.HUB);
    }

    boolean signsIn() {
        return !signIn().equals(EventHubsSourceKind.NO_SIGN_IN);
    }

    private String signIn() {
        return new ConfigValues(connection.settings()).choice(EventHubsSourceKind.SIGN_IN);
    }

    /** All settings except the one that holds the secret. */
    Map<String, String> withoutSecret() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("bootstrap.servers", connection.server());
        String transport = connection.setting(EventHubsSourceKind.TLS.id()).equals("off") ? "PLAINTEXT" : "SSL";
        settings.put("security.protocol", (signsIn() ? "SASL_" : "") + transport);
        if (signsIn()) {
            settings.put("sasl.mechanism", isHub() ? "PLAIN" : signIn());
        }
        if (isHub()) {
            // Azure closes a connection that has been idle for 240 seconds.
            settings.put("connections.max.idle.ms", "180000");
            settings.put("metadata.max.age.ms", "180000");
            settings.put("request.timeout.ms", "60000");
        } else {
            // Otherwise the events of an aborted transaction would come too.
            settings.put("isolation.level", "read_committed");
        }
        // A metadata request must not create the topic.
        settings.put("allow.auto.create.topics", "false");
        return settings;
    }

    Map<String, String> withSecret(String secret) {
        Map<String, String> settings = withoutSecret();
        settings.put("enable.metrics.push", "false");
        if (signsIn()) {
            settings.put(JAAS, beforePassword() + escaped(secret) + AFTER_PASSWORD);
        }
        return settings;
    }

    String beforePassword() {
        return "org.apache.kafka.common.security."
                + (signIn().startsWith("SCRAM") ? "scram.ScramLoginModule" : "plain.PlainLoginModule")
                + " required username=\""
                + escaped(isHub() ? "$ConnectionString" : connection.setting(EventHubsSourceKind.USER))
                + "\" password=\"";
    }

    private static String escaped(String text) {
        return text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }
}
