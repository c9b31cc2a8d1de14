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

    private final Map<String, String> given;

    public Answers(Map<String, String> given) {
        this.given = Map.copyOf(given);
    }

    /** Returns a value without surrounding spaces and quotes. */
    public String of(String id) {
        return Typed.bare(given.getOrDefault(id, ""));
    }

    /** Returns the secret exactly as entered, since a password may begin and end with any character. */
    public String secret() {
        return given.getOrDefault(SECRET, "");
    }

    /** Returns the selected choice, ignoring letter case. The first choice is the default. */
    public String choice(Question question) {
        String typed = of(question.id());
        return question.choices().stream()
                .filter(choice -> typed.isEmpty() || choice.equalsIgnoreCase(typed))
                .findFirst()
                .orElseThrow(() -> Problem.usage(
                        "problem.source.choice", question.label(), String.join(", ", question.choices())));
    }

    public String required(Question question) {
        String answer = question.isSecret() ? secret() : of(question.id());
        if (answer.isEmpty()) {
            throw Problem.usage("problem.connection.missing", question.label());
        }
        return answer;
    }

    public Answers with(String id, String answer) {
        Map<String, String> more = new HashMap<>(given);
        more.put(id, answer);
        return new Answers(more);
    }

    /** Sets the value only if it is present. */
    public Answers with(String id, Optional<String> answer) {
        return answer.map(text -> with(id, text)).orElse(this);
    }

    /** Returns all values except the secret. */
    public Map<String, String> settings() {
        Map<String, String> settings = new TreeMap<>(given);
        settings.remove(SECRET);
        return settings;
    }
}
