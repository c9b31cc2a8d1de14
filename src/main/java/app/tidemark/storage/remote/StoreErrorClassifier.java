package app.tidemark.storage.remote;

import static java.util.stream.Collectors.joining;

import app.tidemark.error.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Finds the error code for an object store's failure, from the text of the exceptions that its client threw. */
final class StoreErrorClassifier {
    /** The first that matches wins. */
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

    private StoreErrorClassifier() {}

    static Optional<ErrorCode> classify(Throwable failure, StoreConnector store) {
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
