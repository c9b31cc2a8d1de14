package app.tidemark.tail;

import app.tidemark.i18n.Text;
import java.util.List;

/**
 * An offset in a source other than Delta, with the version count and the columns known so far.
 *
 * @param kind the id of the source's kind
 * @param position the source's own offset, as one line of JSON
 * @param label the offset for display, the same in every language
 * @param version how many transactions or single events have been read
 */
public record SourceOffset(String kind, String position, String label, long version, List<SourceColumn> columns)
        implements Offset {

    public SourceOffset movedTo(String newPosition, String newLabel) {
        return new SourceOffset(kind, newPosition, newLabel, version, columns);
    }

    @Override
    public String inWords() {
        return Text.of(kind + ".position", label);
    }
}
