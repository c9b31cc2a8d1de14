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

/**
 * An object store's failure, in a form that can pass through Hadoop and Spark. It keeps no cause, since a request's URL
 * may hold a signature.
 */
public final class StoreException extends IOException {
    private static final long serialVersionUID = 1;
    private static final int MAX_DETAIL = 200;

    private final ErrorCode code;
    private final String connection;
    private final String address;
    private final String detail;

    public StoreException(ErrorCode code, String connection, String address, String detail) {
        super(code.messageKey() + " " + connection + " " + address + " " + detail);
        this.code = code;
        this.connection = connection;
        this.address = address;
        this.detail = detail;
    }

    /**
     * Exceptions for a missing or existing file, the end of a file or an interrupt keep their types, since Delta and
     * Spark act on them.
     */
    static IOException from(Exception failure, BucketConfig config, Address address) {
        StoreException known = ExceptionUtils.throwableOfType(failure, StoreException.class);
        if (known != null) {
            return known;
        }
        Optional<ErrorCode> code =
                StoreErrorClassifier.classify(failure, address.store().connector());
        if (code.isPresent()) {
            return new StoreException(code.get(), config.name(), address.toString(), config.server());
        }
        if (failure instanceof FileNotFoundException) {
            return new FileNotFoundException(address.toString());
        }
        if (failure instanceof org.apache.hadoop.fs.FileAlreadyExistsException) {
            return new org.apache.hadoop.fs.FileAlreadyExistsException(address.toString());
        }
        if (failure instanceof EOFException || failure instanceof InterruptedIOException) {
            return (IOException) failure;
        }
        String firstLine =
                ExceptionUtils.getRootCauseMessage(failure).lines().findFirst().orElse("");
        String detail = StringUtils.left(firstLine.replaceAll("\\?\\S+", ""), MAX_DETAIL);
        return new StoreException(ErrorCode.STORE_OTHER, config.name(), address.toString(), detail);
    }

    public TidemarkException toTidemarkException() {
        return code.exception(connection, address, detail).withRemedy(new TidemarkException.Connect(address));
    }
}
