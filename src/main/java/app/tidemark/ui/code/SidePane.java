package app.tidemark.ui.code;

import app.tidemark.teach.code.Snippet;
import app.tidemark.ui.common.Display;
import app.tidemark.ui.common.Listeners;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import org.jspecify.annotations.Nullable;

/** A screen's grid with a side panel: the code if it is open, or else the inspector unless presenting. */
public final class SidePane extends SplitPane {
    private static final double BESIDE_INSPECTOR = 0.72;
    private static final double BESIDE_CODE = 0.5;

    private final BooleanProperty code = new SimpleBooleanProperty();
    private final BooleanProperty presenting = new SimpleBooleanProperty();
    private @Nullable CodePanel panel;

    public SidePane(String codeId, Display display, Node main, Node inspector, ObservableValue<Snippet> snippet) {
        super(main);
        setMinHeight(0);
        code.bind(display.code());
        presenting.bind(display.presenting());
        Listeners.watch(
                () -> {
                    if (code.get() && panel == null) {
                        panel = new CodePanel(codeId, display, snippet);
                    }
                    Node side = code.get() ? panel : presenting.get() ? null : inspector;
                    if (side == null || !getItems().contains(side)) {
                        getItems().retainAll(main);
                        if (side != null) {
                            getItems().add(side);
                            setResizableWithParent(side, code.get());
                            setDividerPositions(code.get() ? BESIDE_CODE : BESIDE_INSPECTOR);
                        }
                    }
                },
                code,
                presenting);
    }

    /** Highlights the lines of code that contain the text, unless it is empty. */
    public void light(String wanted) {
        if (panel != null && !wanted.isEmpty()) {
            panel.light(wanted);
        }
    }

    public void close() {
        code.unbind();
        presenting.unbind();
        if (panel != null) {
            panel.dispose();
        }
    }
}
