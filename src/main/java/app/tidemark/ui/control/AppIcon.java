package app.tidemark.ui.control;

import static java.util.Objects.requireNonNull;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;

/** Tidemark's icon. */
public final class AppIcon {
    private static final List<Integer> SIZES = List.of(16, 24, 32, 48, 64, 128, 256);

    private AppIcon() {}

    /** The system picks the one that suits the title bar, the taskbar and the screen's scale. */
    public static List<Image> allSizes() {
        return SIZES.stream().map(AppIcon::image).toList();
    }

    /** Uses the largest image, so that it stays sharp on a high-density screen. */
    public static Node view(double size) {
        ImageView view = new ImageView(image(SIZES.get(SIZES.size() - 1)));
        view.setFitWidth(size);
        view.setFitHeight(size);
        return view;
    }

    private static Image image(int size) {
        return new Image(requireNonNull(AppIcon.class.getResource("/app/tidemark/ui/icons/tidemark-" + size + ".png"))
                .toExternalForm());
    }
}
