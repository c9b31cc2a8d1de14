package app.tidemark.stream;

/** The steps of delivering a batch. The process may be killed after any of them. */
public enum DeliveryStep {
    READ,
    /** The checkpoint holds the batch's offsets, so that a retry splits it the same way. */
    RECORDED,
    /** Once for each write to the target. */
    PART_WRITTEN,
    REPORTED,
    /** The checkpoint has moved past it. */
    COMMITTED
}
