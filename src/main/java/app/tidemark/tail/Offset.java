package app.tidemark.tail;

/** A place in whatever a tail reads. Everything before it has been read. */
public sealed interface Offset permits DeltaOffset, SourceOffset {
    String inWords();
}
