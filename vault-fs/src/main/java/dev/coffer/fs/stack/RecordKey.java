package dev.coffer.fs.stack;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.coffer.crypto.MasterKey;
import java.util.Arrays;
import java.util.Base64;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** Authenticates a vault's records. It opens nothing, and so may outlive the master key. */
public final class RecordKey {
  private static final byte[] SALT = "coffer stack 1".getBytes(US_ASCII);

  private final byte[] derived = new byte[32];

  public RecordKey(MasterKey key) {
    byte[] secret = key.toBytes();
    HKDFBytesGenerator hkdf = new HKDFBytesGenerator(new SHA256Digest());
    hkdf.init(new HKDFParameters(secret, SALT, new byte[0]));
    hkdf.generateBytes(derived, 0, derived.length);
    Arrays.fill(secret, (byte) 0);
  }

  String tagOf(JsonObject members) {
    byte[] text = members.toString().getBytes(UTF_8);
    HMac mac = new HMac(new SHA256Digest());
    mac.init(new KeyParameter(derived));
    mac.update(text, 0, text.length);
    byte[] tag = new byte[mac.getMacSize()];
    mac.doFinal(tag, 0);
    return Base64.getEncoder().encodeToString(tag);
  }
}
