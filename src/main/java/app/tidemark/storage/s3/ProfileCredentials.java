package app.tidemark.storage.s3;

import app.tidemark.error.ErrorCode;
import app.tidemark.storage.remote.StoreException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.profiles.ProfileFile;

/** Signs in by an AWS profile. Hadoop's own provider reads only the credentials file, and so misses roles and single sign-on. */
public final class ProfileCredentials implements AwsCredentialsProvider {
    public static final String SETTING = "fs.tidemark.profile";

    static {
        // A profile that signs in through a service makes a client, which would ask the instance metadata address for a
        // region.
        System.setProperty("aws.disableEc2Metadata", "true");
    }

    private final String name;
    private final AwsCredentialsProvider provider;

    /** Hadoop calls this by reflection. */
    public ProfileCredentials(URI bucket, Configuration configuration) {
        name = configuration.get(SETTING);
        // Read again when the files change, as they do when another tool renews a session.
        provider = ProfileCredentialsProvider.builder()
                .profileFile(software.amazon.awssdk.profiles.ProfileFileSupplier.defaultSupplier())
                .profileName(name)
                .build();
    }

    /** A property of a profile, such as its region. */
    public static Optional<String> property(String profile, String name) {
        try {
            return ProfileFile.defaultProfileFile().profile(profile).flatMap(found -> found.property(name));
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw ErrorCode.STORE_PROFILE.exception(profile);
        }
    }

    public static boolean exists(String profile) {
        return Stream.of("aws_access_key_id", "role_arn", "sso_account_id", "credential_process", "login_session")
                .anyMatch(name -> property(profile, name).isPresent());
    }

    @Override
    public AwsCredentials resolveCredentials() {
        try {
            return provider.resolveCredentials();
        } catch (RuntimeException e) {
            // Without its cause, which may quote the profile.
            throw new UncheckedIOException(new StoreException(ErrorCode.STORE_PROFILE, name, "", ""));
        }
    }
}
