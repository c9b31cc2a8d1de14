package app.tidemark.source.sqlcdc;

import app.tidemark.concurrent.Threads;
import app.tidemark.testing.ServerProcess;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.concurrent.FutureTask;

/** Speaks just enough of SQL Server's protocol to refuse Microsoft's own driver with an error's number. */
final class LoginRefuser implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getByName(ServerProcess.HOST));

    LoginRefuser(int error) throws IOException {
        Threads.daemon("tds")
                .newThread(new FutureTask<Object>(() -> {
                    while (true) {
                        try (Socket client = listener.accept()) {
                            // Its version, and that it has no encryption.
                            answer(
                                    client,
                                    HexFormat.of()
                                            .parseHex("00000b0006" + "0100110001" + "ff" + "100003e80000" + "02"));
                            ByteBuffer refusal = ByteBuffer.allocate(30).order(ByteOrder.LITTLE_ENDIAN);
                            refusal.put((byte) 0xAA)
                                    .putShort((short) 14)
                                    .putInt(error)
                                    .put((byte) 1)
                                    .put((byte) 14)
                                    .putInt(0)
                                    .putInt(1);
                            answer(
                                    client,
                                    refusal.put((byte) 0xFD).putShort((short) 2).array());
                        } catch (EOFException gone) {
                            // The driver wanted encryption.
                        }
                    }
                }))
                .start();
    }

    private static void answer(Socket client, byte[] body) throws IOException {
        DataInputStream in = new DataInputStream(client.getInputStream());
        in.readShort();
        in.skipNBytes(in.readUnsignedShort() - 4L);
        client.getOutputStream()
                .write(ByteBuffer.allocate(8 + body.length)
                        .put((byte) 4)
                        .put((byte) 1)
                        .putShort((short) (8 + body.length))
                        .putInt(0x100)
                        .put(body)
                        .array());
    }

    String address() {
        return ServerProcess.HOST + ":" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
