package app.tidemark.changes.prune;

import app.tidemark.changes.pair.KeyGuesser;
import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.pair.WriterOrder;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.condition.ColumnPath;
import app.tidemark.condition.ScanFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.FileFilter;
import app.tidemark.model.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the rows that match a condition, together with the other image of each update among them. That image is looked up by
 * row id, by the user's key, or by a likely key that the writer's order confirms. Failing those, the whole commit is read.
 *
 * @param wholeBytes a commit of at most this size is read whole if an image matches, so that all its evidence is used
 */
public record PairedMatchReader(
        VersionReader reader,
        Timeline timeline,
        UpdatePairer pairer,
        ScanFilter filter,
        PairingOptions options,
        long wholeBytes) {
    public static final long WHOLE_BYTES = 256 << 10;
    private static final int MAX_CANDIDATES = 3;

    /** @param beforeWholeRead may refuse to have a commit read whole, by throwing */
    public List<MatchedRows> read(ReadSplit split, Consumer<ReadSplit> beforeWholeRead) {
        return reader.read(split, FileFilter.ALL, filter).stream()
                .flatMap(matches -> {
                    Commit commit = timeline.at(matches.version());
                    ReadSplit one = split.only(commit);
                    return pairPart(commit, one, matches).map(Stream::of).orElseGet(() -> {
                        beforeWholeRead.accept(one);
                        return reader.read(one).stream().map(MatchedRows::whole);
                    });
                })
                .toList();
    }

    private Optional<MatchedRows> pairPart(Commit commit, ReadSplit split, CommitRows matches) {
        if (options.comparesRowsOf(commit)) {
            return Optional.of(options.rowKey())
                    .filter(key -> canLookUp(key, commit))
                    .filter(key -> matches.counts().updates() == 0)
                    .map(key -> withSameKeys(split, matches, matches.stream(pairer.store()), key))
                    .map(rows -> paired(rows, options.pair(pairer, commit, rows)));
        }
        if (!matches.reconstructed() && matches.counts().updates() == 0) {
            return Optional.of(paired(matches, pairer.pair(commit, matches, List.of())));
        }
        // A reconstruction's images are any of its rows, and which of them cancel or pair depends on all the others.
        if (commit.fileSummary().bytes() <= wholeBytes || matches.reconstructed()) {
            return Optional.empty();
        }
        if (images(matches).allMatch(row -> row.rowId() != null)) {
            Optional<MatchedRows> asRead = byRowIds(matches);
            return asRead.or(() -> byRowIds(withSameKeys(split, matches, List.of(ColumnPath.ROW_ID))));
        }
        List<Field> userKey =
                options.key().isEmpty() && !WriterOrder.isKnownFor(commit) ? options.rowKey() : options.key();
        if (!userKey.isEmpty()) {
            return Optional.of(userKey)
                    .filter(key -> canLookUp(key, commit))
                    .map(key -> withSameKeys(split, matches, key))
                    .map(rows -> paired(rows, pairer.pair(commit, rows, userKey)));
        }
        return WriterOrder.isKnownFor(commit) ? byLikelyKey(commit, split, matches) : Optional.empty();
    }

    private Optional<MatchedRows> byLikelyKey(Commit commit, ReadSplit split, CommitRows matches) {
        // Rows in one file always agree in their partition columns, so those confirm nothing.
        List<List<Field>> candidates = Stream.concat(
                        Stream.of(options.rowKey()),
                        KeyGuesser.candidates(List.of(commit), commit.table().schema()).stream())
                .map(key -> key.stream()
                        .filter(column -> !commit.table().isPartitionColumn(column))
                        .toList())
                .filter(key -> !key.isEmpty() && canLookUp(key, commit))
                .distinct()
                .limit(MAX_CANDIDATES)
                .toList();
        for (List<Field> key : candidates) {
            CommitRows rows = withSameKeys(split, matches, key);
            Optional<PairedCommit> pairs = pairer.pairIfOrderAgreesWithKey(rows, key);
            if (pairs.isPresent()) {
                return Optional.of(paired(rows, pairs.get()));
            }
        }
        return Optional.empty();
    }

    private Stream<StoredRow> images(CommitRows rows) {
        return rows.stream(pairer.store()).filter(row -> ChangeOperation.of(row.kind()) == ChangeOperation.UPDATE);
    }

    private Optional<MatchedRows> byRowIds(CommitRows rows) {
        return pairer.pairByRowIds(rows)
                .filter(pairs -> pairs.counts().unpaired() == 0)
                .map(pairs -> paired(rows, pairs));
    }

    private static boolean canLookUp(List<Field> key, Commit commit) {
        return key.stream()
                .allMatch(column -> commit.table().schema().indexOf(column) >= 0
                        && KeyFilter.isComparable(List.of(column), List.of(commit.table())));
    }

    /** The matches, and every other row of their commit that has the key of a matching image. */
    private CommitRows withSameKeys(ReadSplit split, CommitRows matches, List<Field> key) {
        return withSameKeys(split, matches, images(matches), key);
    }

    private CommitRows withSameKeys(ReadSplit split, CommitRows matches, Stream<StoredRow> sought, List<Field> key) {
        Set<String> ids = key.stream().map(Field::id).collect(Collectors.toSet());
        if (filter.bindTo(timeline.at(matches.version()).table())
                .columns()
                .allMatch(column -> ids.contains(column.column().id()))) {
            return matches;
        }
        KeyFilter keys = new KeyFilter(key);
        sought.forEach(row -> keys.add(row::getAs));
        // Another image that only the condition passes would be among the matches, and so have one of the keys.
        return reader.read(split, FileFilter.ALL, filter.or(keys)).get(0);
    }

    private static MatchedRows paired(CommitRows rows, PairedCommit pairs) {
        return new MatchedRows(rows, Optional.of(pairs), false);
    }
}
