package app.tidemark.teach.lesson;

import app.tidemark.model.BatchSummary;
import app.tidemark.model.Problem;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What came of a step.
 *
 * @param version the table's latest once it was done
 * @param rows how many its query gave
 * @param batches those that the tail delivered meanwhile
 */
public record Outcome(long version, OptionalLong rows, Optional<Problem> failure, List<BatchSummary> batches) {}
