package app.tidemark.ui;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.settings.EngineSettings;
import app.tidemark.testing.MinIo;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RemoteWindowTest extends WindowFixture {
    @AfterEach
    void restoreEngine() {
        TestSpark.ENGINE.connections().all().forEach(TestSpark.ENGINE.connections()::remove);
        TestSpark.ENGINE.saveSettings(EngineSettings.DEFAULT);
    }

    private void accept() {
        click("#dialog-accept");
    }

    @Test
    void aTableIsFoundThroughANewConnectionAndItsTailOutlivesARestartOfTheEngine() throws IOException {
        TestTable local = TestTable.create(root.resolve("t"), "id INT").insert("1");
        try (MinIo minio = new MinIo(root.resolve("minio"))) {
            openWindow(null);
            minio.copy(local.path(), "lake", "sales/orders");
            robot.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.O);
            fill("#connection-address", "lake");
            fill("#connection-endpoint", minio.endpoint());
            fill("#connection-key-id", minio.rootKeys().keyId());
            fill("#connection-key", "wrong");
            click("#connection-test");
            expectText("#connection-outcome", "does not accept the credentials");

            fill("#connection-key", minio.rootKeys().key());
            click("#connection-test");
            expectText("#connection-tables", "/sales/orders");
            accept();
            expectRows("#changes-grid", 2, "insert 1");
            expectText("#table-subtitle", "s3://lake/sales/orders", "read-only");

            click("#tab-live");
            click("#live-run");
            expectText("#live-phase", "running");
            minio.copy(local.insert("2").path(), "lake", "sales/orders");
            expectRows("#live-grid", 2, "insert 2");

            click("#spark-state");
            fill("#engine-cores", "1");
            accept();
            eventually(
                    () -> assertThat(TestSpark.spark().sparkContext().master()).isEqualTo("local[1]"));
            minio.copy(local.insert("3").path(), "lake", "sales/orders");
            expectRows("#live-grid", 2, "insert 2", "insert 3");
            click("#live-stop");
            expectText("#live-phase", "stopped");
        }
    }
}
