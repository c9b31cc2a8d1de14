package app.tidemark.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("It points the AWS SDK at other files")
class ProfileCredentialsTest {
    @TempDir
    Path root;

    @Test
    void aProfileThatAwsLoginMadeGivesItsCachedKeys() throws Exception {
        String session = "arn:aws:iam::123456789012:user/engineer";
        Files.writeString(
                root.resolve("config"), "[profile console]\nlogin_session = " + session + "\nregion = eu-west-1\n");
        Files.writeString(
                Files.createDirectories(root.resolve("cache")).resolve(DigestUtils.sha256Hex(session) + ".json"), """
                {"accessToken": {"accessKeyId": "cached", "secretAccessKey": "key", "sessionToken": "token", "accountId": "123456789012", "expiresAt": "2999-01-01T00:00:00Z"},
                 "tokenType": "aws_sigv4", "clientId": "cli", "refreshToken": "unused", "idToken": "unused", "dpopKey": "unused"}""");
        Map<String, String> pointed = Map.of(
                "aws.configFile",
                root.resolve("config").toString(),
                "aws.sharedCredentialsFile",
                root.resolve("none").toString(),
                "aws.loginCacheDirectory",
                root.resolve("cache").toString());

        pointed.forEach(System::setProperty);
        try {
            Configuration settings = new Configuration(false);
            settings.set(ProfileCredentials.SETTING, "console");
            assertThat(ProfileCredentials.exists("console")).isTrue();
            assertThat(new ProfileCredentials(URI.create("s3a://lake"), settings)
                            .resolveCredentials()
                            .accessKeyId())
                    .isEqualTo("cached");
        } finally {
            pointed.keySet().forEach(System::clearProperty);
        }
    }
}
