package app.tidemark.stream;

/** How far the delivery of a batch has got. The process may be killed after any of these. */
public enum DeliveryStep {
    READ,
    /** The checkpoint holds its offsets, so that a second attempt cuts it the same way. */
    RECORDED,
    /** Once for each write to the target. */
    PART_WRITTEN,
    REPORTED,
    /** The checkpoint has moved past it. */
    COMMITTED
}
