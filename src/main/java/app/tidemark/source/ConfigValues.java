package app.tidemark.source;

import app.tidemark.error.ErrorCode;
import app.tidemark.text.UserInput;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The values entered for a connection, including its secret. */
public final class ConfigValues {
    public static final String SECRET = "secret";
    public static final ConfigValues NONE = new ConfigValues(Map.of());

    private final Map<String, String> values;

    public ConfigValues(Map<String, String> values) {
        this.values = Map.copyOf(values);
    }

    /** Returns a value without surrounding spaces and quotes. */
    public String get(String id) {
        return UserInput.clean(values.getOrDefault(id, ""));
    }

    /** Returns the secret exactly as entered, since a password may begin and end with any character. */
    public String secret() {
        return values.getOrDefault(SECRET, "");
    }

    /** Returns the selected choice, ignoring letter case. The first choice is the default. */
    public String choice(ConfigField field) {
        String typed = get(field.id());
        return field.choices().stream()
                .filter(choice -> typed.isEmpty() || choice.equalsIgnoreCase(typed))
                .findFirst()
                .orElseThrow(() ->
                        ErrorCode.SOURCE_UNKNOWN_VALUE.exception(field.label(), String.join(", ", field.choices())));
    }

    public String required(ConfigField field) {
        String value = field.isSecret() ? secret() : get(field.id());
        if (value.isEmpty()) {
            throw ErrorCode.CONNECTION_MISSING.exception(field.label());
        }
        return value;
    }

    public ConfigValues with(String id, String value) {
        Map<String, String> more = new HashMap<>(values);
        more.put(id, value);
        return new ConfigValues(more);
    }

    /** Sets the value only if it is present. */
    public ConfigValues with(String id, Optional<String> value) {
        return value.map(text -> with(id, text)).orElse(this);
    }

    /** Returns all values except the secret. */
    public Map<String, String> settings() {
        Map<String, String> settings = new TreeMap<>(values);
        settings.remove(SECRET);
        return settings;
    }
}
