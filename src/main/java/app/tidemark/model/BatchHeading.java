package app.tidemark.model;

/** The line above the rows of one micro-batch. */
public record BatchHeading(BatchSummary batch) implements Line {}
