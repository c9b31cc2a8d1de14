package app.tidemark.storage.remote;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A failure of object storage, on its way through Hadoop and Spark. It keeps no cause, since a request's URL may hold a signature. */
public final class StoreException extends IOException {
    private static final long serialVersionUID = 1;
    private static final int MAX_DETAIL = 200;

    private final ErrorCode code;
    private final String connection;
    private final String place;
    private final String detail;

    public StoreException(ErrorCode code, String connection, String place, String detail) {
        super(code.messageKey() + " " + connection + " " + place + " " + detail);
        this.code = code;
        this.connection = connection;
        this.place = place;
        this.detail = detail;
    }

    /** A file that is missing or already there, its end, and an interruption stay what they are, since Delta and Spark act on them. */
    static IOException from(Exception failure, BucketConfig config, Address place) {
        StoreException known = ExceptionUtils.throwableOfType(failure, StoreException.class);
        if (known != null) {
            return known;
        }
        Optional<ErrorCode> code =
                StoreErrorClassifier.classify(failure, place.store().connector());
        if (code.isPresent()) {
            return new StoreException(code.get(), config.name(), place.toString(), config.server());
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
        String firstLine =
                ExceptionUtils.getRootCauseMessage(failure).lines().findFirst().orElse("");
        String detail = StringUtils.left(firstLine.replaceAll("\\?\\S+", ""), MAX_DETAIL);
        return new StoreException(ErrorCode.STORE_OTHER, config.name(), place.toString(), detail);
    }

    public TidemarkException toTidemarkException() {
        return code.exception(connection, place, detail).withRemedy(new TidemarkException.Connect(place));
    }
}
