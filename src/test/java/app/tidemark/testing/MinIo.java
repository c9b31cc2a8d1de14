package app.tidemark.testing;

import static app.tidemark.testing.Polling.eventually;

import app.tidemark.storage.remote.Secret;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.Credentials;

/** A real MinIO. Tables get into it as copies of local ones, by a client that shares nothing with Tidemark's. */
public final class MinIo implements AutoCloseable {
    private final Secret root = new Secret(
            "root-" + UUID.randomUUID().toString().substring(0, 8),
            UUID.randomUUID().toString(),
            "");
    private final StaticCredentialsProvider credentials =
            StaticCredentialsProvider.create(AwsBasicCredentials.create(root.keyId(), root.key()));
    private final Set<String> uploaded = new HashSet<>();
    private final ServerProcess server;
    private final S3Client client;

    public MinIo(Path folder) throws IOException {
        int port = ServerProcess.freePort();
        ProcessBuilder command = new ProcessBuilder(
                "minio",
                "server",
                Files.createDirectories(folder.resolve("data")).toString(),
                "--address",
                ServerProcess.HOST + ":" + port,
                "--certs-dir",
                folder.resolve("certs").toString());
        command.environment()
                .putAll(Map.of(
                        "MINIO_ROOT_USER",
                        root.keyId(),
                        "MINIO_ROOT_PASSWORD",
                        root.key(),
                        "MINIO_BROWSER",
                        "off",
                        "MINIO_UPDATE",
                        "off"));
        server = new ServerProcess(command, port, folder.resolve("output"));
        client = S3Client.builder()
                .endpointOverride(URI.create(endpoint()))
                .region(Region.US_EAST_1)
                .forcePathStyle(true)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .httpClientBuilder(ApacheHttpClient.builder())
                .credentialsProvider(credentials)
                .build();
        awaitReady();
    }

    private void awaitReady() {
        eventually(() -> org.assertj.core.api.Assertions.assertThatCode(client::listBuckets)
                .doesNotThrowAnyException());
    }

    public String endpoint() {
        return "http://" + ServerProcess.HOST + ":" + port();
    }

    public int port() {
        return server.port();
    }

    public Secret rootKeys() {
        return root;
    }

    public Map<String, String> variables() {
        return Map.of(
                "AWS_ENDPOINT_URL", endpoint(), "AWS_ACCESS_KEY_ID", root.keyId(), "AWS_SECRET_ACCESS_KEY", root.key());
    }

    /** Temporary keys that may do only some things, with only one bucket. */
    public Secret sessionFor(String bucket, String actions) {
        try (StsClient tokens = StsClient.builder()
                .endpointOverride(URI.create(endpoint()))
                .region(Region.US_EAST_1)
                .httpClientBuilder(ApacheHttpClient.builder())
                .credentialsProvider(credentials)
                .build()) {
            Credentials given = tokens.assumeRole(role -> role.roleArn("arn:minio:iam:::role/any")
                            .roleSessionName("test")
                            .policy(policy("", bucket, actions)))
                    .credentials();
            return new Secret(given.accessKeyId(), given.secretAccessKey(), given.sessionToken());
        }
    }

    public void makePublic(String bucket) {
        client.putBucketPolicy(request ->
                request.bucket(bucket).policy(policy("\"Principal\":\"*\",", bucket, "ListBucket GetObject")));
    }

    private static String policy(String principal, String bucket, String actions) {
        return """
                {"Version":"2012-10-17","Statement":[{%s"Effect":"Allow","Action":["s3:%s"],
                "Resource":["arn:aws:s3:::%3$s","arn:aws:s3:::%3$s/*"]}]}""".formatted(principal, actions.replace(" ", "\",\"s3:"), bucket);
    }

    /** Copies the files that are new since the last time, the log's last of all. Returns the table's address. */
    public String copy(Path table, String bucket, String folder) throws IOException {
        if (uploaded.add(bucket)) {
            client.createBucket(request -> request.bucket(bucket));
        }
        for (Path file : TestTable.inWritingOrder(table)) {
            String key = folder + "/" + table.relativize(file).toString().replace(File.separatorChar, '/');
            if (uploaded.add(bucket + "/" + key)) {
                client.putObject(request -> request.bucket(bucket).key(key), file);
            }
        }
        return "s3://" + bucket + "/" + folder;
    }

    /** Each object's key and tag. */
    public Map<String, String> objects(String bucket) {
        Map<String, String> all = new TreeMap<>();
        client.listObjectsV2Paginator(request -> request.bucket(bucket))
                .contents()
                .forEach(object -> all.put(object.key(), object.eTag()));
        return all;
    }

    public void delete(String bucket, String key) {
        client.deleteObject(request -> request.bucket(bucket).key(key));
        uploaded.remove(bucket + "/" + key);
    }

    public void kill() {
        server.close();
    }

    public void restart() {
        server.start();
        awaitReady();
    }

    @Override
    public void close() {
        client.close();
        server.close();
    }
}
