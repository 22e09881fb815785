package dev.coffer.fs.foreign;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HexFormat;

/** A configuration in each format, with a low key cost where the format allows that. */
final class SampleConfigs {
  static final String GOCRYPTFS =
      """
      {
        "EncryptedKey": "X1q3YB88RYroOpHSHPcSLI/r+xuWmGezts+ldVvQKTzNX57iAHOpey+kcmeUlDBxHUOmY0/GaxC0LcT6rpQpkA==",
        "ScryptObject": {
          "Salt": "d8OSG74yvy4OMnSnmZUpa/JjZ31/Iq+waItkpNul6iQ=", "N": 1024, "R": 8, "P": 1, "KeyLen": 32
        },
        "Version": 2,
        "FeatureFlags": ["HKDF", "GCMIV128", "DirIV", "EMENames", "LongNames", "Raw64"]
      }
      """;

  static final String ENCFS =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <!DOCTYPE boost_serialization>
      <boost_serialization signature="serialization::archive" version="7">
        <cfg class_id="0" tracking_level="0" version="20">
          <cipherAlg><name>ssl/aes</name><major>3</major></cipherAlg>
          <nameAlg><name>nameio/block32</name><major>4</major></nameAlg>
          <keySize>128</keySize><blockSize>512</blockSize><plainData>0</plainData>
          <uniqueIV>1</uniqueIV><chainedNameIV>1</chainedNameIV>
          <externalIVChaining>0</externalIVChaining><allowHoles>1</allowHoles>
          <blockMACBytes>0</blockMACBytes><blockMACRandBytes>0</blockMACRandBytes>
          <encodedKeyData>
      t0g3ZXog1LpBjPiF0X0SowoNlG/RzBa8hgfMPn47UcdoWH3J
      </encodedKeyData>
          <saltData>1WRsNR2OjmtlwghO9YkAujqAF4o=</saltData>
          <kdfIterations>10</kdfIterations>
        </cfg>
      </boost_serialization>
      """;

  static final String SECUREFS =
      """
      {
        "argon2_m_cost": 32, "argon2_p": 4, "iterations": 1, "pbkdf": "argon2id",
        "block_size": 4096, "iv_size": 12, "salt": "7535dc94a2c38b6b", "version": 4,
        "encrypted_key": {"IV": "46d874e4", "MAC": "e858395bfed79d903e1c1b8061e36e25", "key": "4adf"}
      }
      """;

  /** The password is {@code test}. */
  static final String RCLONE =
      """
      # A comment
      [disk]
      type = local

      [secret]
      type = crypt
      password = T7NsXVVIBonzoap7KHRzhfpV_gM
      filename_encryption = standard
      """;

  static final byte[] SECUREFS_PROTOBUF =
      HexFormat.of()
          .parseHex("0a024b7812020ae91a10" + "5d".repeat(16) + "2202f8392a06080210201802");

  static final byte[] CRYFS =
      ByteBuffer.allocate(120)
          .order(LITTLE_ENDIAN)
          .put("cryfs.config;1;scrypt\0".getBytes(UTF_8))
          .putLong(24)
          .putLong(16)
          .putInt(1)
          .putInt(1)
          .array();

  private SampleConfigs() {}
}
