package app.tidemark.storage.remote;

import app.tidemark.text.UserInput;
import java.util.List;

/**
 * What a connection signs in with. A part that its way of signing in lacks is "".
 *
 * @param key a secret access key, an account key, a SAS or a client secret
 * @param token an AWS session token
 */
public record Secret(String keyId, String key, String token) {
    public static final Secret NONE = new Secret("", "", "");

    /** As pasted. Azure's portal gives a key or a SAS inside a connection string as readily as by itself. */
    public static Secret parse(String keyId, String key, String token) {
        return new Secret(
                UserInput.clean(keyId),
                UserInput.clean(key)
                        .replaceFirst("(?is)^(?:.*;)?\\s*(?:AccountKey|SharedAccessSignature)=([^;]*).*", "$1"),
                UserInput.clean(token));
    }

    /** With the parts that were left blank taken from an earlier one. A session token belongs to its key. */
    public Secret or(Secret earlier) {
        return new Secret(
                keyId.isEmpty() ? earlier.keyId : keyId,
                key.isEmpty() ? earlier.key : key,
                key.isEmpty() && token.isEmpty() ? earlier.token : token);
    }

    public List<String> parts() {
        return List.of(keyId, key, token);
    }

    @Override
    public String toString() {
        return "Secret";
    }
}
