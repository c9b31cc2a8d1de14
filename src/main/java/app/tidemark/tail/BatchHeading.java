package app.tidemark.tail;

import app.tidemark.model.Line;

/** The line above the rows of one micro-batch. */
public record BatchHeading(BatchSummary batch) implements Line {}
