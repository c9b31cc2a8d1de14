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

    /** The nearest to a locale. Those who read Traditional Chinese get English. */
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

    /** Makes a language the whole program's, with its way of writing numbers. For "", the system's. */
    public static void use(String tag) {
        Locale.setDefault(tag.isEmpty() ? ofSystem("") : Locale.forLanguageTag(tag));
        if (tag.isEmpty()) {
            Locale.setDefault(Locale.Category.FORMAT, ofSystem(".format"));
        }
    }

    /** Java keeps these properties as they were at its start. */
    private static Locale ofSystem(String category) {
        return Locale.forLanguageTag(Stream.of("user.language", "user.script", "user.country")
                .map(name -> System.getProperty(name + category, System.getProperty(name, "")))
                .filter(part -> !part.isEmpty())
                .collect(joining("-")));
    }
}
