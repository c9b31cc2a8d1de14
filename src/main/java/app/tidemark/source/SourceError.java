package app.tidemark.source;

import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.tail.SourceConnection;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The errors that all kinds of source have in common. */
public final class SourceError {
    private SourceError() {}

    /** For the codes whose message names the connection, its server and its feed. */
    public static TidemarkException of(ErrorCode code, SourceConnection connection) {
        return code.exception(connection.name(), connection.server(), connection.feed());
    }

    /** Classifies a failure that the source's own error codes don't cover. */
    public static TidemarkException classify(SourceConnection connection, Throwable failure) {
        if (hasCause(failure, CertificateException.class)) {
            return of(ErrorCode.SOURCE_CERTIFICATE, connection);
        }
        if (hasCause(failure, SocketException.class) || hasCause(failure, UnknownHostException.class)) {
            return of(ErrorCode.SOURCE_UNREACHABLE, connection);
        }
        // A handshake that was only interrupted or slow may succeed next time.
        return hasCause(failure, TimeoutException.class) || hasCause(failure, SSLException.class)
                ? of(ErrorCode.SOURCE_BAD_RESPONSE, connection)
                : ErrorCode.SOURCE_OTHER.exception(
                        connection.name(), connection.server(), ExceptionTranslator.rootCauseMessage(failure));
    }

    /** Whether a failure or any of its causes is of a type. */
    public static boolean hasCause(Throwable failure, Class<? extends Throwable> type) {
        return ExceptionUtils.indexOfType(failure, type) >= 0;
    }
}
