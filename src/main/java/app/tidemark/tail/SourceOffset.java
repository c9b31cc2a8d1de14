package app.tidemark.tail;

import app.tidemark.i18n.Text;
import java.util.List;

/**
 * A place in a source other than Delta, with what the rows so far have settled.
 *
 * @param kind the id of the source's kind
 * @param position the source's own name for the place, as one line of JSON
 * @param label the same for people, in no language
 * @param version how many transactions or single events have been read
 */
public record SourceOffset(String kind, String position, String label, long version, List<SourceColumn> columns)
        implements Offset {

    public SourceOffset movedTo(String place, String placeLabel) {
        return new SourceOffset(kind, place, placeLabel, version, columns);
    }

    @Override
    public String inWords() {
        return Text.of(kind + ".position", label);
    }
}
