package app.tidemark.source;

import app.tidemark.model.Problem;
import app.tidemark.model.Typed;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The values entered for a connection, including its secret. */
public final class Answers {
    public static final String SECRET = "secret";
    public static final Answers NONE = new Answers(Map.of());

    private final Map<String, String> values;

    public Answers(Map<String, String> values) {
        this.values = Map.copyOf(values);
    }

    /** Returns a value without surrounding spaces and quotes. */
    public String of(String id) {
        return Typed.bare(values.getOrDefault(id, ""));
    }

    /** Returns the secret exactly as entered, since a password may begin and end with any character. */
    public String secret() {
        return values.getOrDefault(SECRET, "");
    }

    /** Returns the selected choice, ignoring letter case. The first choice is the default. */
    public String choice(Question field) {
        String typed = of(field.id());
        return field.choices().stream()
                .filter(choice -> typed.isEmpty() || choice.equalsIgnoreCase(typed))
                .findFirst()
                .orElseThrow(() -> Problem.usage(
                        "problem.source.unknownValue", field.label(), String.join(", ", field.choices())));
    }

    public String required(Question field) {
        String value = field.isSecret() ? secret() : of(field.id());
        if (value.isEmpty()) {
            throw Problem.usage("problem.connection.missing", field.label());
        }
        return value;
    }

    public Answers with(String id, String value) {
        Map<String, String> more = new HashMap<>(values);
        more.put(id, value);
        return new Answers(more);
    }

    /** Sets the value only if it is present. */
    public Answers with(String id, Optional<String> value) {
        return value.map(text -> with(id, text)).orElse(this);
    }

    /** Returns all values except the secret. */
    public Map<String, String> settings() {
        Map<String, String> settings = new TreeMap<>(values);
        settings.remove(SECRET);
        return settings;
    }
}
