package app.tidemark.storage.remote;

import static java.util.stream.Collectors.joining;

import app.tidemark.error.ErrorCode;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The ways in which object storage fails, each known by what the servers and their clients say. The first that matches wins. */
public enum StoreErrorClassifier {
    EXPIRED(
            ErrorCode.STORE_EXPIRED,
            "ExpiredToken|TokenRefreshRequired|token has expired|Signature not valid in the specified time|AADSTS7000222"),
    CLOCK(ErrorCode.STORE_CLOCK, "RequestTimeTooSkewed|Request date header too old"),
    REGION(
            ErrorCode.STORE_REGION,
            "PermanentRedirect|AuthorizationHeaderMalformed|IllegalLocationConstraint|InvalidRegion|AWSRedirectException"),
    CREDENTIALS(
            ErrorCode.STORE_CREDENTIALS,
            "InvalidAccessKeyId|SignatureDoesNotMatch|InvalidToken|AuthenticationFailed|InvalidAuthenticationInfo"
                    + "|failed to authenticate|AADSTS\\d|KeyProviderException|Failure to initialize configuration"),
    BUCKET(
            ErrorCode.STORE_BUCKET,
            "NoSuchBucket|InvalidBucketName|UnknownStoreException|(Container|Filesystem)NotFound|specified (container|filesystem) does not exist"),
    DENIED(ErrorCode.STORE_DENIED, "AccessDenied|AllAccessDisabled|Authorization(\\w+Mismatch|Failure)|not authorized"),
    CERTIFICATE(
            ErrorCode.STORE_CERTIFICATE,
            "SSL(Handshake|PeerUnverified)Exception|unrecognized SSL message|HTTP request to an HTTPS server"),
    BUSY(
            ErrorCode.STORE_BUSY,
            "SlowDown|ServerBusy|AWSServiceThrottled|AWSStatus500|(Status Code: |\", )(429|5\\d\\d)\\b"),
    UNREACHABLE(
            ErrorCode.STORE_UNREACHABLE,
            "(UnknownHost|Connect|ConnectTimeout|NoRouteToHost|Socket|SocketTimeout|NoHttpResponse|ConnectionClosed"
                    + "|HttpChannelEOF|ApiCall\\w*Timeout|SSL)Exception|Premature (end|EOF)|Unable to execute HTTP request"),
    PROFILE(ErrorCode.STORE_PROFILE, "(?!)"),
    READ_ONLY(ErrorCode.STORE_READ_ONLY, "(?!)"),
    NO_CONNECTION(ErrorCode.STORE_NO_CONNECTION, "(?!)"),
    OTHER(ErrorCode.STORE_OTHER, "(?!)");

    /** A file's name may hold any of the words above. */
    private static final Pattern ADDRESS = Pattern.compile("\\S*/\\S*");

    private final ErrorCode code;
    private final Pattern words;

    StoreErrorClassifier(ErrorCode code, String words) {
        this.code = code;
        this.words = Pattern.compile(words);
    }

    ErrorCode code() {
        return code;
    }

    static StoreErrorClassifier of(Throwable failure) {
        String said = ExceptionUtils.getThrowableList(failure).stream()
                .map(cause -> cause.getClass().getSimpleName() + " " + codeOf(cause) + " "
                        + ADDRESS.matcher(String.valueOf(cause.getMessage())).replaceAll(""))
                .collect(joining("\n"));
        return Stream.of(values())
                .filter(fault -> fault.words.matcher(said).find())
                .findFirst()
                .orElse(OTHER);
    }

    private static String codeOf(Throwable cause) {
        return cause instanceof software.amazon.awssdk.awscore.exception.AwsServiceException refusal
                        && refusal.awsErrorDetails() != null
                ? String.valueOf(refusal.awsErrorDetails().errorCode())
                : "";
    }
}
