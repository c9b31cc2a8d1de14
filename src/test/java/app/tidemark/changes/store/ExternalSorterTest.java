package app.tidemark.changes.store;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.concurrent.Cancellation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalSorterTest {
    @ParameterizedTest
    @ValueSource(longs = {2_000, 1_000_000_000})
    void sortsStablyWhetherOrNotItSpillsToDisk(long memory, @TempDir Path folder) {
        Random random = new Random(7);
        List<RowRef> entries = LongStream.range(0, 5_000)
                .mapToObj(i -> new RowRef(i, -1, random.nextInt(300)))
                .toList();
        List<RowRef> sorted = new ArrayList<>();
        try (ExternalSorter sorter = new ExternalSorter(folder, memory, new Cancellation())) {
            entries.forEach(entry -> sorter.add(ExternalSorter.key(entry.version()), entry));
            sorter.drain((key, entry) -> sorted.add(entry));
        }
        assertThat(sorted)
                .isEqualTo(entries.stream()
                        .sorted(Comparator.comparingLong(RowRef::version))
                        .toList());
        assertThat(folder).isEmptyDirectory();
    }
}
