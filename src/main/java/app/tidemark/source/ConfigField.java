package app.tidemark.source;

import app.tidemark.i18n.Text;
import java.util.List;

/**
 * One field of a connection's form.
 *
 * @param key the label's message key. The hint's key adds {@code .hint}, and a choice's key adds the choice.
 * @param choices empty for a text field; the first is the default
 */
public record ConfigField(String id, String key, List<String> choices) {
    public static ConfigField text(String id, String key) {
        return new ConfigField(id, key, List.of());
    }

    public static ConfigField secret(String key) {
        return text(ConfigValues.SECRET, key);
    }

    public boolean isSecret() {
        return id.equals(ConfigValues.SECRET);
    }

    public String label() {
        return Text.of(key);
    }
}
