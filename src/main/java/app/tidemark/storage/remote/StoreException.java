package app.tidemark.storage.remote;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import java.io.IOException;

/**
 * An object store's failure, in a form that can pass through Hadoop and Spark. It keeps no cause, since a request's URL
 * may hold a signature.
 */
public final class StoreException extends IOException {
    private static final long serialVersionUID = 1;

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

    public TidemarkException toTidemarkException() {
        return code.exception(connection, address, detail).withRemedy(new TidemarkException.Connect(address));
    }
}
