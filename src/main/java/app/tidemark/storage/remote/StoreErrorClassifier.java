package app.tidemark.storage.remote;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The ways in which object storage fails, each known by what the servers and their clients say. The first that matches wins. */
public enum StoreErrorClassifier {
    EXPIRED(
            "problem.store.expired",
            "ExpiredToken|TokenRefreshRequired|token has expired|Signature not valid in the specified time|AADSTS7000222"),
    CLOCK("problem.store.clock", "RequestTimeTooSkewed|Request date header too old"),
    REGION(
            "problem.store.region",
            "PermanentRedirect|AuthorizationHeaderMalformed|IllegalLocationConstraint|InvalidRegion|AWSRedirectException"),
    CREDENTIALS(
            "problem.store.credentials",
            "InvalidAccessKeyId|SignatureDoesNotMatch|InvalidToken|AuthenticationFailed|InvalidAuthenticationInfo"
                    + "|failed to authenticate|AADSTS\\d|KeyProviderException|Failure to initialize configuration"),
    BUCKET(
            "problem.store.bucket",
            "NoSuchBucket|InvalidBucketName|UnknownStoreException|(Container|Filesystem)NotFound|specified (container|filesystem) does not exist"),
    DENIED("problem.store.denied", "AccessDenied|AllAccessDisabled|Authorization(\\w+Mismatch|Failure)|not authorized"),
    CERTIFICATE(
            "problem.store.certificate",
            "SSL(Handshake|PeerUnverified)Exception|unrecognized SSL message|HTTP request to an HTTPS server"),
    BUSY(
            "problem.store.busy",
            "SlowDown|ServerBusy|AWSServiceThrottled|AWSStatus500|(Status Code: |\", )(429|5\\d\\d)\\b"),
    UNREACHABLE(
            "problem.store.unreachable",
            "(UnknownHost|Connect|ConnectTimeout|NoRouteToHost|Socket|SocketTimeout|NoHttpResponse|ConnectionClosed"
                    + "|HttpChannelEOF|ApiCall\\w*Timeout|SSL)Exception|Premature (end|EOF)|Unable to execute HTTP request"),
    PROFILE("problem.store.profile", "(?!)"),
    READ_ONLY("problem.store.readOnly", "(?!)"),
    NO_CONNECTION("problem.store.noConnection", "(?!)"),
    OTHER("problem.store.other", "(?!)");

    /** A file's name may hold any of the words above. */
    private static final Pattern ADDRESS = Pattern.compile("\\S*/\\S*");

    private final String key;
    private final Pattern words;

    StoreErrorClassifier(String key, String words) {
        this.key = key;
        this.words = Pattern.compile(words);
    }

    String key() {
        return key;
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
