package app.tidemark.storage.remote;

import static java.util.stream.Collectors.joining;

import app.tidemark.error.ErrorCode;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;

/** Runs the requests about one address, and turns their failures into {@link StoreException}s. */
record StoreErrorMapper(BucketConfig bucket, Address address) {

    private static final int MAX_DETAIL = 200;

    /** Patterns for the text of a client's exceptions. The first that matches wins. */
    private static final List<Rule> RULES = List.of(
            new Rule(
                    ErrorCode.STORE_EXPIRED,
                    "ExpiredToken|TokenRefreshRequired|token has expired|Signature not valid in the specified time|AADSTS7000222"),
            new Rule(ErrorCode.STORE_CLOCK, "RequestTimeTooSkewed|Request date header too old"),
            new Rule(
                    ErrorCode.STORE_REGION,
                    "PermanentRedirect|AuthorizationHeaderMalformed|IllegalLocationConstraint|InvalidRegion|AWSRedirectException"),
            new Rule(
                    ErrorCode.STORE_CREDENTIALS,
                    "InvalidAccessKeyId|SignatureDoesNotMatch|InvalidToken|AuthenticationFailed|InvalidAuthenticationInfo"
                            + "|failed to authenticate|AADSTS\\d|KeyProviderException|Failure to initialize configuration"),
            new Rule(
                    ErrorCode.STORE_BUCKET,
                    "NoSuchBucket|InvalidBucketName|UnknownStoreException|(Container|Filesystem)NotFound|specified (container|filesystem) does not exist"),
            new Rule(
                    ErrorCode.STORE_DENIED,
                    "AccessDenied|AllAccessDisabled|Authorization(\\w+Mismatch|Failure)|not authorized"),
            new Rule(
                    ErrorCode.STORE_CERTIFICATE,
                    "SSL(Handshake|PeerUnverified)Exception|unrecognized SSL message|HTTP request to an HTTPS server"),
            new Rule(
                    ErrorCode.STORE_BUSY,
                    "SlowDown|ServerBusy|AWSServiceThrottled|AWSStatus500|(Status Code: |\", )(429|5\\d\\d)\\b"),
            new Rule(
                    ErrorCode.STORE_UNREACHABLE,
                    "(UnknownHost|Connect|ConnectTimeout|NoRouteToHost|Socket|SocketTimeout|NoHttpResponse|ConnectionClosed"
                            + "|HttpChannelEOF|ApiCall\\w*Timeout|SSL)Exception|Premature (end|EOF)|Unable to execute HTTP request"));

    /** Paths are removed before matching, since a file's name may hold any of the words above. */
    private static final Pattern PATH = Pattern.compile("\\S*/\\S*");

    private record Rule(ErrorCode code, String pattern) {}

    StoreConnector connector() {
        return address.store().connector();
    }

    <T> T get(IOSupplier<T> request) throws IOException {
        try {
            return request.get();
        } catch (IOException | RuntimeException e) {
            throw translate(e);
        }
    }

    private void run(IORunnable action) throws IOException {
        get(() -> {
            action.run();
            return true;
        });
    }

    FSDataInputStream reading(FSDataInputStream in) {
        return new FSDataInputStream(new FSInputStream() {
            @Override
            public void seek(long position) throws IOException {
                run(() -> in.seek(position));
            }

            @Override
            public long getPos() throws IOException {
                return in.getPos();
            }

            @Override
            public boolean seekToNewSource(long position) {
                return false;
            }

            @Override
            public int read() throws IOException {
                return get(in::read);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return get(() -> in.read(buffer, offset, length));
            }

            @Override
            public void close() throws IOException {
                run(in::close);
            }
        });
    }

    FSDataOutputStream writing(FSDataOutputStream out) {
        OutputStream mapped = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                run(() -> out.write(value));
            }

            @Override
            public void write(byte[] buffer, int offset, int length) throws IOException {
                run(() -> out.write(buffer, offset, length));
            }

            @Override
            public void close() throws IOException {
                run(out::close);
            }
        };
        return new FSDataOutputStream(mapped, null);
    }

    /**
     * Exceptions for a missing or existing file, the end of a file or an interrupt keep their types, since Delta and
     * Spark act on them.
     */
    private IOException translate(Exception failure) {
        StoreException known = ExceptionUtils.throwableOfType(failure, StoreException.class);
        if (known != null) {
            return known;
        }
        Optional<ErrorCode> code = classify(failure);
        if (code.isPresent()) {
            return new StoreException(code.get(), bucket.name(), address.toString(), bucket.server());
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
        return new StoreException(ErrorCode.STORE_OTHER, bucket.name(), address.toString(), detail);
    }

    private Optional<ErrorCode> classify(Throwable failure) {
        StoreConnector store = connector();
        String text = ExceptionUtils.getThrowableList(failure).stream()
                .map(cause -> cause.getClass().getSimpleName() + " " + store.errorCodeOf(cause) + " "
                        + PATH.matcher(String.valueOf(cause.getMessage())).replaceAll(""))
                .collect(joining("\n"));
        return RULES.stream()
                .filter(rule -> Pattern.compile(rule.pattern()).matcher(text).find())
                .map(Rule::code)
                .findFirst();
    }
}
