package dev.coffer.crypto.foreign.cryfs;

import dev.coffer.crypto.UnsupportedVaultException;
import dev.coffer.crypto.foreign.BoxCipher;
import dev.coffer.crypto.foreign.ConfigFields;
import dev.coffer.crypto.foreign.ForeignTool;

/** Those of CryFS's ciphers that Coffer reads. */
public enum CryfsAlgorithm {
  XCHACHA20_POLY1305,
  AES_256_GCM,
  AES_128_GCM;

  static CryfsAlgorithm named(String name) throws UnsupportedVaultException {
    return switch (name) {
      case "xchacha20-poly1305" -> XCHACHA20_POLY1305;
      case "aes-256-gcm" -> AES_256_GCM;
      case "aes-128-gcm" -> AES_128_GCM;
      default -> throw ForeignTool.CRYFS.unsupported("the cipher " + ConfigFields.quote(name));
    };
  }

  int keyBytes() {
    return this == AES_128_GCM ? 16 : 32;
  }

  BoxCipher with(byte[] key) {
    return this == XCHACHA20_POLY1305 ? BoxCipher.xChaCha20(key) : BoxCipher.gcm(key, 16);
  }
}
