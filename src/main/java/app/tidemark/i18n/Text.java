package app.tidemark.i18n;

import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.regex.Pattern;

/** Looks up the texts that users see. Every such string is in a {@code messages.properties} and its translations. */
public final class Text {
    public static final String BUNDLE = "app.tidemark.messages";
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\\n]]");

    private Text() {}

    /** A key that the main bundle lacks belongs to the kind of source that its first part names. */
    public static String of(String key, Object... arguments) {
        ResourceBundle main = bundle(BUNDLE);
        ResourceBundle messages =
                main.containsKey(key) ? main : bundle(sourceBundleName(key.replaceFirst("\\..*", "")));
        return new MessageFormat(messages.getString(key)).format(arguments);
    }

    /** False for a kind of source that only a newer release has. */
    public static boolean hasSource(String kind) {
        return Text.class.getResource("/" + sourceBundleName(kind).replace('.', '/') + ".properties") != null;
    }

    private static String sourceBundleName(String kind) {
        return "app.tidemark.source." + kind + ".messages";
    }

    /** Loads a bundle in the current language. */
    public static ResourceBundle bundle(String name) {
        Language language = Language.current();
        return ResourceBundle.getBundle(
                name, language == Language.ENGLISH ? Locale.ROOT : Locale.forLanguageTag(language.tag()));
    }

    /**
     * Escapes the control characters in text from a table, such as a column's name, so that a terminal does not act on
     * them.
     */
    public static String withoutControls(String text) {
        return CONTROL.matcher(text)
                .replaceAll(
                        found -> String.format("\\\\u%04x", (int) found.group().charAt(0)));
    }
}
