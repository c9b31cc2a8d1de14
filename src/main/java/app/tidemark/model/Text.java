package app.tidemark.model;

import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;

/** Looks up what the user reads. Every such string lives in {@code messages.properties} and its translations. */
public final class Text {
    public static final String BUNDLE = "app.tidemark.messages";

    private Text() {}

    public static String of(String key, Object... arguments) {
        return new MessageFormat(bundle(BUNDLE).getString(key)).format(arguments);
    }

    /** In the current language. */
    public static ResourceBundle bundle(String name) {
        Language language = Language.current();
        return ResourceBundle.getBundle(
                name, language == Language.ENGLISH ? Locale.ROOT : Locale.forLanguageTag(language.tag()));
    }
}
