package app.tidemark.source;

import app.tidemark.model.Text;
import java.util.List;

/**
 * One field of a connection's form.
 *
 * @param key the label's message key. The hint's key adds {@code .hint}, and a choice's key adds the choice.
 * @param choices empty for a text field; the first is the default
 */
public record Question(String id, String key, List<String> choices) {
    public static Question text(String id, String key) {
        return new Question(id, key, List.of());
    }

    public static Question secret(String key) {
        return text(Answers.SECRET, key);
    }

    public boolean isSecret() {
        return id.equals(Answers.SECRET);
    }

    public String label() {
        return Text.of(key);
    }
}
