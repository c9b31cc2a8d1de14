package app.tidemark.tail;

/** A position in the feed that a tail reads. Everything before it has been read. */
public sealed interface Offset permits DeltaOffset, SourceOffset {
    String inWords();
}
