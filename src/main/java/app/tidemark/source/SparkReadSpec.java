package app.tidemark.source;

import app.tidemark.model.VersionSpec;
import app.tidemark.tail.SourceColumn;
import java.util.List;
import java.util.Optional;

/**
 * Describes a Spark read that works outside Tidemark, independent of programming language.
 *
 * @param remarks text for the comments of the generated code
 * @param selects each is one {@code selectExpr}. If there are any, they end with the columns that a sink's code needs.
 */
public record SparkReadSpec(
        List<String> remarks, boolean streams, String format, List<Option> options, List<List<String>> selects) {

    /**
     * What the generated code should read.
     *
     * @param feed the server's name for the feed
     * @param position the tail's current or last position, which overrides the start
     */
    public record Request(
            String feed, VersionSpec start, Optional<String> position, int limit, List<SourceColumn> columns) {}

    /** An option whose value is {@code before}, then an environment variable if one is named, then {@code after}. */
    public record Option(String name, String before, String variable, String after) {
        public static Option of(String name, Object value) {
            return new Option(name, value.toString(), "", "");
        }

        public static Option secret(String name, String variable) {
            return new Option(name, "", variable, "");
        }
    }
}
