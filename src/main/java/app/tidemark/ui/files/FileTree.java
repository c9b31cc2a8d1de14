package app.tidemark.ui.files;

import app.tidemark.files.FileEntry;
import app.tidemark.i18n.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.storage.StoragePath;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import atlantafx.base.theme.Tweaks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tree of files. Its items are reused between scans, so that the selection and scroll position are kept. */
final class FileTree extends TreeView<FileEntry> {
    private final FilesModel model;
    private final Map<StoragePath, TreeItem<FileEntry>> items = new HashMap<>();
    private final ReadOnlyObjectWrapper<Optional<FileEntry>> chosen = new ReadOnlyObjectWrapper<>(Optional.empty());
    private boolean filling;

    FileTree(FilesModel model) {
        super(new TreeItem<>());
        this.model = model;
        Nodes.styled(Nodes.withId(this, "file-tree"), "file-tree", Tweaks.EDGE_TO_EDGE)
                .setAccessibleText(Text.of("tab.files"));
        setShowRoot(false);
        setCellFactory(tree -> new FileCell());
        Listeners.watch(() -> model.scan().get().ifPresent(this::fill), model.scan());
        Listeners.onChange(this::refresh, model.marksChanged());
        getSelectionModel().selectedItemProperty().addListener((item, before, now) -> {
            if (!filling && now != null) {
                chosen.set(Optional.ofNullable(now.getValue()));
            }
        });
    }

    ReadOnlyObjectProperty<Optional<FileEntry>> chosen() {
        return chosen.getReadOnlyProperty();
    }

    void reveal(StoragePath path) {
        model.scan().get().ifPresent(this::fill);
        Optional.ofNullable(items.get(path)).ifPresent(item -> {
            getSelectionModel().select(item);
            scrollTo(Math.max(0, getRow(item) - 3));
        });
    }

    private void fill(FilesModel.Scan scan) {
        filling = true;
        Map<StoragePath, TreeItem<FileEntry>> before = new HashMap<>(items);
        items.clear();
        fill(getRoot(), List.copyOf(scan.roots().keySet()), scan, before);
        Optional<TreeItem<FileEntry>> still = chosen.get().map(entry -> items.get(entry.path()));
        getSelectionModel().clearSelection();
        still.filter(item -> getRow(item) >= 0)
                .ifPresent(item -> getSelectionModel().select(getRow(item)));
        still.map(TreeItem::getValue)
                .filter(entry -> !chosen.get().equals(Optional.of(entry)))
                .ifPresent(entry -> chosen.set(Optional.of(entry)));
        filling = false;
        refresh();
    }

    private void fill(
            TreeItem<FileEntry> parent,
            List<FileEntry> entries,
            FilesModel.Scan scan,
            Map<StoragePath, TreeItem<FileEntry>> before) {
        List<TreeItem<FileEntry>> children = new ArrayList<>();
        for (FileEntry entry : entries) {
            TreeItem<FileEntry> item = before.computeIfAbsent(entry.path(), path -> create(entry));
            item.setValue(entry);
            items.put(entry.path(), item);
            children.add(item);
            FilesModel.Folder folder = scan.folders().get(entry.path());
            if (folder != null) {
                fill(item, folder.listing().entries(), scan, before);
                item.setExpanded(model.isOpen(entry.path()));
            }
        }
        if (!children.equals(parent.getChildren())) {
            parent.getChildren().setAll(children);
        }
    }

    private TreeItem<FileEntry> create(FileEntry entry) {
        TreeItem<FileEntry> item = new TreeItem<>(entry) {
            @Override
            public boolean isLeaf() {
                return !entry.isFolder();
            }
        };
        Listeners.onChange(() -> model.setOpen(entry.path(), item.isExpanded()), item.expandedProperty());
        return item;
    }

    private final class FileCell extends TreeCell<FileEntry> {
        FileCell() {
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable FileEntry entry, boolean empty) {
            super.updateItem(entry, empty);
            Optional<FilesModel.Scan> scan = model.scan().get();
            if (entry == null || scan.isEmpty()) {
                setGraphic(null);
                return;
            }
            Label name = Nodes.label(scan.get().roots().getOrDefault(entry, entry.name()), "file-name");
            name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
            FilesModel.Mark mark = model.markOf(entry.path());
            Feather icon = entry.isFolder() ? Feather.FOLDER : entry.isParquet() ? Feather.GRID : Feather.FILE_TEXT;
            String style = "file-line mark-" + mark.name().toLowerCase(Locale.ROOT);
            HBox line = Nodes.row(style, new FontIcon(icon), name, Nodes.spacer());
            if (model.isNew(entry.path())) {
                line.getChildren().add(Nodes.fixedLabel(Text.of("files.new"), "badge", "new"));
            }
            int leftOut = Optional.ofNullable(scan.get().folders().get(entry.path()))
                    .map(folder -> folder.listing().omitted())
                    .orElse(0);
            String remark = switch (mark) {
                case ADDED -> Text.of("files.added");
                case REMOVED -> Text.of("files.removed");
                case CHANGE_FILE -> Text.of("files.changes");
                case COMMIT -> VersionRange.of(scan.get().version()).brief();
                case NONE -> leftOut > 0 ? Text.of("files.notListed", leftOut) : "";
            };
            if (!remark.isEmpty()) {
                line.getChildren().add(Nodes.fixedLabel(remark, "badge"));
            }
            line.prefWidthProperty().bind(widthProperty().subtract(34 + 14.0 * getTreeItemLevel(getTreeItem())));
            setGraphic(line);
            setAccessibleText(name.getText() + ", " + entry.kind().label() + ", " + remark);
        }
    }
}
