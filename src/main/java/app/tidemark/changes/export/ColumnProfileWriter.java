package app.tidemark.changes.export;

import app.tidemark.model.ColumnProfile;
import app.tidemark.model.Gap;
import app.tidemark.model.Value;
import app.tidemark.model.ValueDiff;
import app.tidemark.model.ValueFormatter;
import com.google.common.base.Strings;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes one record for each column that some updates changed. */
public record ColumnProfileWriter(List<ColumnProfile> profiles) {
    private static final List<String> BRIEF_FIELDS = List.of("column", "changed", "set_to_null", "summary");
    private static final List<String> ALL_FIELDS = List.of(
            "column", "changed", "set_to_null", "sum_before", "sum_after", "sum_change", "transitions", "summary");
    private static final List<String> TRANSITION_FIELDS = List.of("field", "before", "after", "rows", "exact");

    public void export(ExportTarget target, List<Gap> gaps) {
        target.write(gaps, draft -> TextFile.write(draft, target.format(), out -> print(target.format(), out)));
    }

    public void print(OutputFormat format, Writer writer) throws IOException {
        boolean brief = format == OutputFormat.TABLE;
        List<String> names = brief ? BRIEF_FIELDS : ALL_FIELDS;
        RecordWriter out = RecordWriter.of(format, names, writer);
        for (ColumnProfile profile : profiles) {
            List<@Nullable Object> values =
                    new ArrayList<>(List.of(profile.column().name(), profile.changed(), profile.nulled()));
            if (!brief) {
                Optional<ColumnProfile.Sums> sums = profile.sums();
                Collections.addAll(
                        values,
                        sums.map(ColumnProfile.Sums::before).orElse(null),
                        sums.map(ColumnProfile.Sums::after).orElse(null),
                        sums.map(ColumnProfile.Sums::change).orElse(null),
                        profile.transitions().stream()
                                .map(ColumnProfileWriter::toStruct)
                                .toList());
            }
            values.add(profile.inWords(new ValueFormatter(ZoneId.systemDefault())));
            out.write(names, values);
        }
        out.flush();
    }

    private static Value toStruct(ColumnProfile.Transition transition) {
        ValueDiff diff = transition.diff();
        return new Value.Struct(
                TRANSITION_FIELDS,
                Arrays.asList(
                        Strings.emptyToNull(diff.path()),
                        diff.before(),
                        diff.after(),
                        transition.rows(),
                        transition.exact()));
    }
}
