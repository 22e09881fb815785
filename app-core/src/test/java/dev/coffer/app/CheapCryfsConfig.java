package dev.coffer.app;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.fs.testing.OtherTools;
import dev.coffer.fs.testing.Samples;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.modes.XChaCha20Poly1305;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.Arrays;

/**
 * Writes a {@code cryfs.config} with a low key cost, for which CryFS has no option. Given an empty
 * root, CryFS makes the top directory itself when it mounts the vault.
 */
final class CheapCryfsConfig {
  private static final int COST = 16;

  private CheapCryfsConfig() {}

  static void write(Path folder, String cipher, int blockSize) throws Exception {
    byte[] salt = Samples.bytes(32, 1);
    byte[] keys = SCrypt.generate(OtherTools.PASSWORD.getBytes(UTF_8), salt, COST, 1, 1, 64);
    int keyLength = cipher.equals("aes-128-gcm") ? 16 : 32;
    String json =
        """
        {"cryfs": {"rootblob": "", "key": "%s", "cipher": "%s", "version": "0.10",
          "createdWithVersion": "0.10", "lastOpenedWithVersion": "0.10", "blocksizeBytes": "%s",
          "filesystemId": "%s", "migrations": {"hasVersionNumbers": "true", "hasParentPointers": "true"}}}
        """
            .formatted(hex(keyLength, 2), cipher, blockSize, hex(16, 3));
    byte[] inner =
        Arrays.concatenate(
            ("cryfs.config.inner;0\0" + cipher + "\0").getBytes(UTF_8),
            seal(cipher, Arrays.copyOfRange(keys, 32, 32 + keyLength), json.getBytes(UTF_8)));
    ByteBuffer cost = ByteBuffer.allocate(24).order(LITTLE_ENDIAN);
    cost.putLong(16L + salt.length).putLong(COST).putInt(1).putInt(1);
    Files.write(
        Files.createDirectories(folder).resolve("cryfs.config"),
        Arrays.concatenate(
            "cryfs.config;1;scrypt\0".getBytes(UTF_8),
            cost.array(),
            salt,
            seal("aes-256-gcm", Arrays.copyOf(keys, 32), inner)));
  }

  private static String hex(int length, long seed) {
    return HexFormat.of().withUpperCase().formatHex(Samples.bytes(length, seed));
  }

  private static byte[] seal(String name, byte[] key, byte[] data) throws Exception {
    byte[] padded =
        ByteBuffer.allocate(data.length + 8)
            .order(LITTLE_ENDIAN)
            .putInt(data.length)
            .put(data)
            .array();
    boolean isGcm = name.endsWith("gcm");
    AEADCipher cipher =
        isGcm ? GCMBlockCipher.newInstance(AESEngine.newInstance()) : new XChaCha20Poly1305();
    byte[] nonce = Samples.bytes(isGcm ? 16 : 24, data.length);
    cipher.init(true, new AEADParameters(new KeyParameter(key), 128, nonce));
    byte[] sealed = new byte[cipher.getOutputSize(padded.length)];
    cipher.doFinal(sealed, cipher.processBytes(padded, 0, padded.length, sealed, 0));
    return Arrays.concatenate(nonce, sealed);
  }
}
