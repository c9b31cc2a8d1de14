package app.tidemark.engine;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.storage.remote.StoreException;
import app.tidemark.text.Quantities;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkThrowable;
import org.slf4j.LoggerFactory;

/** Turns any failure into a {@link TidemarkException} for the user, and puts its details in the log file. */
public final class ExceptionTranslator {
    private static final int MAX_MESSAGE_LENGTH = 300;
    private static final Pattern DISK_FULL = Pattern.compile("No space left|not enough space|quota exceeded");

    private ExceptionTranslator() {}

    public static TidemarkException translate(Throwable failure) {
        TidemarkException problem = recognise(failure)
                .orElseGet(() -> isBug(failure)
                        ? ErrorCode.UNEXPECTED.exception(rootCauseMessage(failure), appVersion())
                        : ErrorCode.IO_FAILED.exception(rootCauseMessage(failure)));
        if (problem.getCause() != null || !(failure instanceof TidemarkException)) {
            LoggerFactory.getLogger(ExceptionTranslator.class).warn(problem.summary(), failure);
        }
        return problem;
    }

    public static String appVersion() {
        return Objects.requireNonNullElse(ExceptionTranslator.class.getPackage().getImplementationVersion(), "dev");
    }

    /** Translates the first of a failure's causes that is of a known kind. */
    public static Optional<TidemarkException> recognise(Throwable failure) {
        // Spark reports a store's failure as a file that it could not read.
        StoreException storeFailure = ExceptionUtils.throwableOfType(failure, StoreException.class);
        if (storeFailure != null) {
            return Optional.of(storeFailure.toTidemarkException());
        }
        List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
        // Spark and Delta wrap a full disk, or a TidemarkException, in a less specific exception.
        return firstOf(
                        causes,
                        cause -> cause instanceof TidemarkException problem ? Optional.of(problem) : fullDisk(cause))
                .or(() -> firstOf(causes, ExceptionTranslator::translateKnown));
    }

    /** Whether it has no known cause, and did not come from the operating system either. */
    public static boolean isBug(Throwable failure) {
        return recognise(failure).isEmpty()
                && ExceptionUtils.getThrowableList(failure).stream().noneMatch(ExceptionTranslator::isSystemError);
    }

    private static Optional<TidemarkException> firstOf(
            List<Throwable> causes, Function<Throwable, Optional<TidemarkException>> translator) {
        return causes.stream().map(translator).flatMap(Optional::stream).findFirst();
    }

    /** Libraries also throw an {@link IOException} for bytes that they can't parse, which is not a disk error. */
    private static boolean isSystemError(Throwable cause) {
        return cause instanceof FileSystemException
                || cause instanceof FileNotFoundException
                || (cause instanceof IOException
                        && Stream.of(cause.getStackTrace()).limit(1).anyMatch(StackTraceElement::isNativeMethod));
    }

    /** Errors from Tidemark's own writes name their file. Any other is from Spark writing to its temporary folder. */
    private static Optional<TidemarkException> fullDisk(Throwable cause) {
        if (!(cause instanceof IOException)
                || !DISK_FULL.matcher(String.valueOf(cause.getMessage())).find()) {
            return Optional.empty();
        }
        String file = cause instanceof FileSystemException named ? named.getFile() : null;
        if (file == null && cause.getCause() instanceof IOException) {
            return Optional.empty();
        }
        return Optional.of(ErrorCode.DISK_FULL.exception(
                file == null ? temporaryFolder() : String.valueOf(new File(file).getParent())));
    }

    private static String temporaryFolder() {
        SparkEnv spark = SparkEnv.get();
        return spark == null
                ? System.getProperty("java.io.tmpdir")
                : spark.conf().get("spark.local.dir");
    }

    private static Optional<TidemarkException> translateKnown(Throwable cause) {

        // Spark itself refuses to start in a heap under about 450 MB.
        if (cause instanceof OutOfMemoryError
                || (cause instanceof SparkThrowable spark && "INVALID_DRIVER_MEMORY".equals(spark.getCondition()))) {
            return Optional.of(ErrorCode.OUT_OF_MEMORY.exception(
                    Quantities.formatBytes(Runtime.getRuntime().maxMemory())));
        }
        if (cause instanceof AccessDeniedException denied) {
            return Optional.of(ErrorCode.PATH_DENIED.exception(denied.getFile()));
        }

        return cause instanceof SparkThrowable spark && spark.getCondition() != null
                ? translateKnown(spark.getCondition(), spark.getMessageParameters(), cause)
                : Optional.empty();
    }

    private static Optional<TidemarkException> translateKnown(
            String condition, Map<String, String> parameters, Throwable cause) {
        if (condition.equals("FAILED_READ_FILE.FILE_NOT_EXIST")) {
            return Optional.of(ErrorCode.FILE_VANISHED.exception(parameters.getOrDefault("path", "")));
        }
        if (condition.startsWith("FAILED_READ_FILE")
                && !(ExceptionUtils.getRootCause(cause) instanceof OutOfMemoryError)) {
            return Optional.of(
                    ErrorCode.FILE_UNREADABLE.exception(parameters.getOrDefault("path", ""), rootCauseMessage(cause)));
        }
        if (condition.startsWith("DELTA_CONCURRENT")
                || condition.equals("DELTA_METADATA_CHANGED")
                || condition.equals("DELTA_PROTOCOL_CHANGED")) {
            return Optional.of(ErrorCode.COMMIT_CONFLICT.exception());
        }
        return condition.startsWith("DELTA_")
                ? Optional.of(ErrorCode.DELTA_REFUSED.exception(firstLine(cause)))
                : Optional.empty();
    }

    /** The first line of the deepest cause. */
    public static String rootCauseMessage(Throwable failure) {
        return firstLine(ExceptionUtils.getRootCause(failure));
    }

    public static String firstLine(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "");
        // Delta wraps its sentences. A plan or a statement follows only after a semicolon or an empty line.
        String line = (failure instanceof SparkThrowable ? message.replaceAll("(?<=[\\w,])\\n(?=\\w)", " ") : message)
                .strip()
                .lines()
                .findFirst()
                .orElse(failure.getClass().getSimpleName())
                .replaceFirst("^\\[[A-Z_.]+] ", "")
                .replaceFirst(" SQLSTATE: .*", "")
                .strip();
        return line.length() > MAX_MESSAGE_LENGTH
                ? line.substring(0, MAX_MESSAGE_LENGTH) + "…"
                : line.replaceFirst("[.:;]?$", ".");
    }
}
