package app.tidemark.i18n;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The languages of the interface and the lessons. */
public enum Language {
    ENGLISH("en", "English"),
    PORTUGUESE("pt-BR", "Português (Brasil)"),
    CHINESE("zh-CN", "简体中文");

    private final String tag;
    private final String ownName;

    Language(String tag, String ownName) {
        this.tag = tag;
        this.ownName = ownName;
    }

    public String tag() {
        return tag;
    }

    public String ownName() {
        return ownName;
    }

    /** The closest language to a locale. Traditional Chinese falls back to English. */
    public static Language nearest(Locale locale) {
        boolean traditional = locale.getScript().isEmpty()
                ? Set.of("TW", "HK", "MO").contains(locale.getCountry())
                : locale.getScript().equals("Hant");
        return switch (locale.getLanguage()) {
            case "pt" -> PORTUGUESE;
            case "zh" -> traditional ? ENGLISH : CHINESE;
            default -> ENGLISH;
        };
    }

    public static Language current() {
        return nearest(Locale.getDefault());
    }

    /** Sets the program's language and number format. The tag "" selects the system's. */
    public static void use(String tag) {
        Locale.setDefault(tag.isEmpty() ? ofSystem("") : Locale.forLanguageTag(tag));
        if (tag.isEmpty()) {
            Locale.setDefault(Locale.Category.FORMAT, ofSystem(".format"));
        }
    }

    /** These properties keep their values from start-up, whatever the default locale is now. */
    private static Locale ofSystem(String category) {
        return Locale.forLanguageTag(Stream.of("user.language", "user.script", "user.country")
                .map(name -> System.getProperty(name + category, System.getProperty(name, "")))
                .filter(part -> !part.isEmpty())
                .collect(joining("-")));
    }
}
