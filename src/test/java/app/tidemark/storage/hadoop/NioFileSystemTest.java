package app.tidemark.storage.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.remote.HadoopSettings;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NioFileSystemTest {
    @TempDir
    Path root;

    private org.apache.hadoop.fs.Path hadoop(String name) {
        return new org.apache.hadoop.fs.Path(new LocalPath(root.resolve(name)).toHadoopString());
    }

    @Test
    void ofWritersRacingForOneNameExactlyOneWinsAndKeepsIt() throws Exception {
        FileContext files = FileContext.getFileContext(HadoopSettings.configuration());
        ExecutorService pool = Executors.newFixedThreadPool(4);
        for (int round = 0; round < 500; round++) {
            String target = round + ".json";
            CyclicBarrier together = new CyclicBarrier(4);
            List<Callable<String>> writers = Stream.of("a", "b", "c", "d")
                    .<Callable<String>>map(writer -> () -> {
                        Files.writeString(root.resolve(writer), writer);
                        together.await();
                        try {
                            files.rename(hadoop(writer), hadoop(target), Options.Rename.NONE);
                            return writer;
                        } catch (FileAlreadyExistsException e) {
                            return "";
                        }
                    })
                    .toList();
            StringBuilder winners = new StringBuilder();
            for (Future<String> outcome : pool.invokeAll(writers)) {
                winners.append(outcome.get());
            }
            assertThat(root.resolve(target)).hasContent(winners.toString());
        }
        pool.shutdown();
    }

    @ParameterizedTest
    @ValueSource(strings = {"hdfs", "webhdfs", "http", "ftp"})
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aFileAtANetworkAddressIsRefusedWithoutContactingIt(String scheme) throws IOException {
        try (ServerSocketChannel server = ServerSocketChannel.open().bind(new InetSocketAddress("127.0.0.1", 0))) {
            server.configureBlocking(false);
            org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(
                    scheme + "://127.0.0.1:" + server.socket().getLocalPort() + "/part.parquet");
            assertThatThrownBy(() ->
                            file.getFileSystem(HadoopSettings.configuration()).open(file))
                    .hasMessageContaining("Wrong FS");
            assertThat(server.accept()).isNull();
        }
    }

    @Test
    void aStaleHiddenChecksumIsIgnoredAndGoesWhenItsFileIsReplaced() throws IOException {
        Configuration settings = HadoopSettings.configuration();
        try (FileSystem files = FileSystem.newInstance(root.toUri(), settings)) {
            for (String name : List.of("created", "renamed")) {
                Files.writeString(root.resolve(name), "rewritten by another tool");
                Files.write(root.resolve("." + name + ".crc"), new byte[] {'c', 'r', 'c', 0, 0, 0, 2, 0, 1, 2, 3, 4});
            }
            try (InputStream in = files.open(hadoop("created"))) {
                assertThat(in).hasContent("rewritten by another tool");
            }
            files.create(hadoop("created")).close();
            files.create(hadoop("draft")).close();
            FileContext.getFileContext(settings).rename(hadoop("draft"), hadoop("renamed"), Options.Rename.OVERWRITE);
        }
        assertThat(LocalFiles.namesIn(root)).containsExactly("created", "renamed");
    }
}
