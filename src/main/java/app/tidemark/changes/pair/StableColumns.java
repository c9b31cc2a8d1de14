package app.tidemark.changes.pair;

import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Pairing;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the columns that identify the rows of one commit, for pairing without a known key.
 *
 * <p>A column is <em>stable</em> if the preimages and the postimages hold the same multiset of values in it. Columns
 * are <em>consistent</em> if the same is true of their values taken together. If an update swaps two rows' ranks, rank
 * is stable, but it is not consistent with id, and matching on both would pair nothing.
 *
 * <p>Both tests add the fingerprints of the preimages and subtract those of the postimages. A balance of zero means
 * that the multisets are equal.
 */
final class StableColumns {
    private static final int SAMPLE_CELLS = 1_000_000;

    private final UpdateImages images;
    private final List<Field> fields;
    private final List<Field> partitions;
    private final List<Field> mergeKey;
    private final List<Field> stable = new ArrayList<>();
    private final List<long[]> beforeSample = new ArrayList<>();
    private final List<long[]> afterSample = new ArrayList<>();

    StableColumns(UpdateImages images, Commit commit) {
        this.images = images;
        TableDefinition table = commit.table();
        fields = table.schema().fields();
        partitions = table.partitionColumns().stream()
                .flatMap(name -> table.schema().named(name).stream())
                .toList();
        mergeKey = MergeKeyParser.parse(commit);
        Fingerprint[] balance = zeros(fields.size());
        images.forEachImage(row -> {
            long[] cells = new long[fields.size()];
            for (int i = 0; i < cells.length; i++) {
                Fingerprint cell = Fingerprint.of(row.get(fields.get(i))).atPosition(i);
                balance[i] = addToBalance(balance[i], cell, row);
                cells[i] = cell.high();
            }
            List<long[]> sample = row.kind().isAfter() ? afterSample : beforeSample;
            if ((long) sample.size() * cells.length < SAMPLE_CELLS) {
                sample.add(cells);
            }
        });
        IntStream.range(0, balance.length).filter(i -> balance[i].isZero()).forEach(i -> stable.add(fields.get(i)));
    }

    /** Chooses the columns to match rows on. With none, rows are paired only if one side's are all identical. */
    List<Field> choose() {
        if (images.preimageCount() != images.postimageCount()) {
            return chooseForUnequalCounts();
        }
        List<Field> own = without(stable, partitions);
        // Prefer all stable columns, and then those that are not partition columns.
        if (own.size() < stable.size() && isConsistent(stable) && !own.isEmpty()) {
            return stable;
        }
        if (isConsistent(own)) {
            return own;
        }
        // Some values were swapped among rows. If leaving out just one column gives a unique key, use that key.
        List<List<Field>> candidates =
                consistentWithoutOne(own).stream().filter(this::isUnique).toList();
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        if (!mergeKey.isEmpty() && isConsistent(mergeKey)) {
            return mergeKey;
        }
        List<Field> unique = uniqueAmong(own);
        return candidates.isEmpty() && isConsistent(unique) ? unique : List.of();
    }

    /** Whether matching on these columns pairs every image, but implies that rows moved between partitions. */
    boolean impliesPartitionMoves(List<Field> columns) {
        List<Field> withPartitions =
                Stream.concat(columns.stream(), partitions.stream()).distinct().toList();
        return columns.containsAll(without(stable, partitions)) && !isConsistent(withPartitions);
    }

    /** Describes the chosen columns for the user. */
    Pairing describe(List<Field> columns) {
        if (columns.isEmpty()) {
            return new Pairing(Pairing.Evidence.SAME_ROWS, List.of(), 0);
        }
        if (!mergeKey.isEmpty() && columns.containsAll(mergeKey)) {
            return new Pairing(Pairing.Evidence.MERGE_CONDITION, new Schema(mergeKey).names(), 0);
        }
        List<Field> unique = uniqueAmong(columns);
        return new Pairing(Pairing.Evidence.UNIQUE_COLUMNS, new Schema(unique.isEmpty() ? columns : unique).names(), 0);
    }

    /**
     * Chooses columns when the writer omitted an image, so that the balances can't be zero. A key is then unique on
     * both sides, and one side's values include the other's.
     */
    private List<Field> chooseForUnequalCounts() {
        if (beforeSample.size() < images.preimageCount() || afterSample.size() < images.postimageCount()) {
            return mergeKey;
        }
        Predicate<List<Field>> fits = columns -> {
            Set<Long> before = values(beforeSample, columns);
            Set<Long> after = values(afterSample, columns);
            return before.size() == beforeSample.size()
                    && after.size() == afterSample.size()
                    && (before.containsAll(after) || after.containsAll(before));
        };
        return !mergeKey.isEmpty() && fits.test(mergeKey)
                ? mergeKey
                : without(fields, partitions).stream()
                        .filter(field -> fits.test(List.of(field)))
                        .toList();
    }

    private boolean isConsistent(List<Field> columns) {
        Fingerprint[] balance = zeros(1);
        if (!columns.isEmpty()) {
            images.forEachImage(row -> balance[0] =
                    addToBalance(balance[0], Fingerprint.of(row, columns).rehashed(), row));
        }
        return balance[0].isZero();
    }

    /** Every consistent set that results from leaving out one of the columns, found in a single pass. */
    private List<List<Field>> consistentWithoutOne(List<Field> columns) {
        Fingerprint[] balance = zeros(columns.size());
        images.forEachImage(row -> {
            Fingerprint all = Fingerprint.of(row, columns);
            for (int i = 0; i < balance.length; i++) {
                Fingerprint cell = Fingerprint.of(row.get(columns.get(i))).atPosition(i);
                balance[i] = addToBalance(balance[i], all.minus(cell).rehashed(), row);
            }
        });
        return IntStream.range(0, balance.length)
                .filter(i -> balance[i].isZero())
                .mapToObj(i -> without(columns, List.of(columns.get(i))))
                .toList();
    }

    private List<Field> uniqueAmong(List<Field> columns) {
        return columns.stream().filter(column -> isUnique(List.of(column))).toList();
    }

    /** Tests a sample only. A duplicate outside the sample just leaves its own images unpaired. */
    private boolean isUnique(List<Field> columns) {
        return values(beforeSample, columns).size() == beforeSample.size();
    }

    private Set<Long> values(List<long[]> sample, List<Field> columns) {
        int[] indexes = columns.stream().mapToInt(fields::indexOf).toArray();
        return sample.stream()
                .map(cells -> IntStream.of(indexes).mapToLong(i -> cells[i]).sum())
                .collect(Collectors.toSet());
    }

    private static Fingerprint addToBalance(Fingerprint balance, Fingerprint value, StoredRow row) {
        return row.kind().isAfter() ? balance.minus(value) : balance.plus(value);
    }

    private static Fingerprint[] zeros(int count) {
        return Collections.nCopies(count, Fingerprint.ZERO).toArray(Fingerprint[]::new);
    }

    private static List<Field> without(List<Field> columns, List<Field> unwanted) {
        return columns.stream().filter(column -> !unwanted.contains(column)).toList();
    }
}
