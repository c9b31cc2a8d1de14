package app.tidemark.changes.spark;

import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Gives Spark a fixed list of files. Each comes with constants, which Spark treats as partition values. */
record FeedFileIndex(StructType partitionSchema, List<ListedFile> files) implements FileIndex {
    record ListedFile(FileStatus status, InternalRow constants) {}

    /** Spark does not test these filters again on the rows. */
    @Override
    public Seq<PartitionDirectory> listFiles(Seq<Expression> partitionFilters, Seq<Expression> dataFilters) {
        Stream<ListedFile> kept = files.stream();
        for (Expression filter : CollectionConverters.asJava(partitionFilters)) {
            Seq<Attribute> used = filter.references().toSeq();
            BasePredicate test = Predicate.create(filter, used);
            test.initialize(0);
            kept = kept.filter(file -> test.eval(new GenericInternalRow(CollectionConverters.asJava(used).stream()
                    .map(column -> file.constants().get(partitionSchema.fieldIndex(column.name()), column.dataType()))
                    .toArray())));
        }
        Stream<PartitionDirectory> directories =
                kept.map(file -> PartitionDirectory.apply(file.constants(), new FileStatus[] {file.status()}));
        return CollectionConverters.asScala(directories.toList()).toSeq();
    }

    @Override
    public Seq<Path> rootPaths() {
        return CollectionConverters.asScala(List.<Path>of()).toSeq();
    }

    @Override
    public String[] inputFiles() {
        return files.stream().map(file -> file.status().getPath().toString()).toArray(String[]::new);
    }

    @Override
    public void refresh() {
        // The list is fixed.
    }

    @Override
    public long sizeInBytes() {
        return files.stream().mapToLong(file -> file.status().getLen()).sum();
    }

    @Override
    public String toString() {
        return files.size() + " feed files";
    }
}
