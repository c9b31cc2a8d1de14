package app.tidemark.engine;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.DeployMessages;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv;
import scala.reflect.ClassTag$;

/** Checks the status of a cluster's master, using only the port that the user gave. */
final class MasterStatusClient {
    private static final int TIMEOUT_SECONDS = 5;

    private MasterStatusClient() {}

    private static List<RpcAddress> addresses(String master) {
        return Stream.of(master.substring("spark://".length()).split(",", -1))
                .map(server -> new RpcAddress(
                        server.substring(0, server.lastIndexOf(':')),
                        Integer.parseInt(server.substring(server.lastIndexOf(':') + 1))))
                .toList();
    }

    /** Connects to the master, and returns the local address of that connection. */
    static InetAddress localAddressTo(String master) {
        for (RpcAddress address : addresses(master)) {
            try (Socket socket = new Socket()) {
                socket.connect(new InetSocketAddress(address.host(), address.port()), TIMEOUT_SECONDS * 1_000);
                return socket.getLocalAddress();
            } catch (IOException | IllegalArgumentException e) {
                // Try the next address, which may be a standby master.
            }
        }
        throw ErrorCode.CLUSTER_UNREACHABLE.exception(master);
    }

    /** Fails if the server is not a master, has no live worker, or answers as another Spark version would. */
    static void checkStatus(String master, Map<String, String> properties, String version) {
        if (addresses(master).size() > 1) {
            // Only Spark itself can tell which of several masters is the leader.
            return;
        }
        SparkConf settings = new SparkConf(false);
        properties.forEach(settings::set);
        settings.set("spark.rpc.lookupTimeout", TIMEOUT_SECONDS + "s")
                .set("spark.rpc.askTimeout", TIMEOUT_SECONDS + "s");
        org.apache.spark.SecurityManager security = new org.apache.spark.SecurityManager(
                settings,
                scala.Option.empty(),
                org.apache.spark.internal.config.package$.MODULE$.AUTH_SECRET_FILE_DRIVER());
        RpcEnv rpc = RpcEnv.create("tidemark", properties.get("spark.driver.host"), 0, settings, security, true);
        try {
            DeployMessages.MasterStateResponse state = rpc.setupEndpointRef(
                            addresses(master).get(0), "Master")
                    .askSync(
                            DeployMessages.RequestMasterState$.MODULE$,
                            ClassTag$.MODULE$.apply(DeployMessages.MasterStateResponse.class));
            if (Stream.of(state.workers()).noneMatch(worker -> worker.isAlive())) {
                throw ErrorCode.CLUSTER_NO_WORKER.exception(master);
            }
        } catch (TidemarkException e) {
            throw e;
        } catch (Exception e) {
            boolean otherClasses =
                    ExceptionUtils.getStackTrace(e).matches("(?s).*(InvalidClassException|ClassNotFoundException).*");
            throw (otherClasses ? ErrorCode.CLUSTER_OTHER_VERSION : ErrorCode.CLUSTER_REFUSED)
                    .exception(master, version, ExceptionTranslator.rootCauseMessage(e))
                    .causedBy(e);
        } finally {
            rpc.shutdown();
        }
    }
}
