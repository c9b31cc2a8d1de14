package app.tidemark.storage.remote;

import app.tidemark.text.UserInput;
import java.util.List;

/**
 * The secret values of a connection. Parts that its sign-in method does not use are "".
 *
 * @param key a secret access key, an account key, a SAS or a client secret
 * @param token an AWS session token
 */
public record Secret(String keyId, String key, String token) {
    public static final Secret NONE = new Secret("", "", "");

    /** Cleans pasted values. An Azure key or SAS may be pasted inside a whole connection string. */
    public static Secret parse(String keyId, String key, String token) {
        return new Secret(
                UserInput.clean(keyId),
                UserInput.clean(key)
                        .replaceFirst("(?is)^(?:.*;)?\\s*(?:AccountKey|SharedAccessSignature)=([^;]*).*", "$1"),
                UserInput.clean(token));
    }

    /** Fills the blank parts from an earlier secret. The earlier session token is kept only with the earlier key. */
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
