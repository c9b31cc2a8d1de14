package app.tidemark.model;

import java.text.MessageFormat;
import java.util.ResourceBundle;

/** Looks up what the user reads. Every such string lives in {@code messages.properties}. */
public final class Text {
    public static final String BUNDLE = "app.tidemark.messages";

    private Text() {}

    public static String of(String key, Object... arguments) {
        return new MessageFormat(ResourceBundle.getBundle(BUNDLE).getString(key)).format(arguments);
    }
}
