package app.tidemark.storage.remote;

import app.tidemark.error.TidemarkException;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A failure of object storage, on its way through Hadoop and Spark. It keeps no cause, since a request's URL may hold a signature. */
public final class StoreException extends IOException {
    private static final long serialVersionUID = 1;
    private static final int MAX_DETAIL = 200;

    private final StoreErrorClassifier fault;
    private final String connection;
    private final String place;
    private final String detail;

    public StoreException(StoreErrorClassifier fault, String connection, String place, String detail) {
        super(fault + " " + connection + " " + place + " " + detail);
        this.fault = fault;
        this.connection = connection;
        this.place = place;
        this.detail = detail;
    }

    /** A file that is missing or already there, its end, and an interruption stay what they are, since Delta and Spark act on them. */
    static IOException from(Exception failure, BucketConfig route, Address place) {
        StoreException known = ExceptionUtils.throwableOfType(failure, StoreException.class);
        if (known != null) {
            return known;
        }
        StoreErrorClassifier fault = StoreErrorClassifier.of(failure);
        if (fault != StoreErrorClassifier.OTHER) {
            return new StoreException(fault, route.name(), place.toString(), route.server());
        }
        if (failure instanceof FileNotFoundException) {
            return new FileNotFoundException(place.toString());
        }
        if (failure instanceof org.apache.hadoop.fs.FileAlreadyExistsException) {
            return new org.apache.hadoop.fs.FileAlreadyExistsException(place.toString());
        }
        if (failure instanceof EOFException || failure instanceof InterruptedIOException) {
            return (IOException) failure;
        }
        String gist = ExceptionUtils.getRootCauseMessage(failure)
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("\\?\\S+", "");
        return new StoreException(
                fault, route.name(), place.toString(), gist.substring(0, Math.min(MAX_DETAIL, gist.length())));
    }

    public TidemarkException toTidemarkException() {
        return fault.code().exception(connection, place, detail).withRemedy(new TidemarkException.Connect(place));
    }
}
