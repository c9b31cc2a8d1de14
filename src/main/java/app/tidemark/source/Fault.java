package app.tidemark.source;

import app.tidemark.engine.Failures;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The errors that all kinds of source have in common. */
public enum Fault {
    UNREACHABLE("problem.source.unreachable"),
    /** The server accepts connections but gives no valid response. */
    SILENT("problem.source.badResponse"),
    CERTIFICATE("problem.source.certificate"),
    CREDENTIALS("problem.source.credentials"),
    DENIED("problem.source.denied"),
    BUSY("problem.source.busy"),
    REPLACED("problem.source.replaced");

    private final String key;

    Fault(String key) {
        this.key = key;
    }

    public Problem of(SourceConnection connection) {
        return Problem.of(key, connection.name(), connection.server(), connection.feed());
    }

    /** Classifies a failure that the source's own error codes don't cover. */
    public static Problem other(SourceConnection connection, Throwable failure) {
        if (is(failure, CertificateException.class)) {
            return CERTIFICATE.of(connection);
        }
        if (is(failure, SocketException.class) || is(failure, UnknownHostException.class)) {
            return UNREACHABLE.of(connection);
        }
        // A handshake that was only interrupted or slow may succeed next time.
        return is(failure, TimeoutException.class) || is(failure, SSLException.class)
                ? SILENT.of(connection)
                : Problem.of("problem.source.other", connection.name(), connection.server(), Failures.gist(failure));
    }

    /** Whether a failure or any of its causes is of a type. */
    public static boolean is(Throwable failure, Class<? extends Throwable> type) {
        return ExceptionUtils.indexOfType(failure, type) >= 0;
    }
}
