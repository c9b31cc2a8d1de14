package app.tidemark.testing;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;

/** A server in a process of its own, on loopback. */
public final class ServerProcess implements AutoCloseable {
    public static final String HOST = "127.0.0.1";

    private final ProcessBuilder command;
    private final int port;
    private Process process;

    /** @param output the file for what it prints */
    public ServerProcess(ProcessBuilder command, int port, Path output) {
        this.command =
                command.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()));
        this.port = port;
        start();
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void start() {
        try {
            process = command.start();
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "docs/development.md says how to install "
                            + command.command().get(0),
                    e);
        }
        eventually(() -> assertThat(listens() || !process.isAlive()).isTrue());
        assertThat(process.isAlive())
                .as(() -> org.assertj.core.api.Assertions.contentOf(
                        command.redirectOutput().file()))
                .isTrue();
    }

    private boolean listens() {
        try (Socket socket = new Socket(HOST, port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    public int port() {
        return port;
    }

    /** Kills it, and any process that it started. */
    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
